#pragma once

#include <memory>

#include "encoders/encoder.hpp"

namespace insanity {

/// A variable for each cube and rotation.
std::unique_ptr<Encoder> make_orientation_encoder(const Puzzle& puzzle, Scope scope);

inline sat::Lit has_rotation(const Shape& shape, std::size_t cube, Rotation rotation) {
  return sat::Lit(static_cast<std::int32_t>((cube * shape.rotation_count()) + rotation + 1));
}

}  // namespace insanity

#pragma once

#include <memory>

#include "encoders/encoder.hpp"

namespace insanity {

/// `textbook` or `orientation`, which have a variable for each cube and rotation.
std::unique_ptr<Encoder> make_rotation_encoder(const Puzzle& puzzle, Encoding encoding,
                                               Scope scope);

inline sat::Lit has_rotation(const Shape& shape, std::size_t cube, Rotation rotation) {
  return sat::Lit(static_cast<std::int32_t>((cube * shape.rotation_count()) + rotation + 1));
}

}  // namespace insanity

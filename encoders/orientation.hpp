#pragma once

#include <memory>

#include "encoders/encoder.hpp"

namespace insanity {

/// A variable for each cube and rotation.
std::unique_ptr<Encoder> make_orientation_encoder(const Puzzle& puzzle);

}  // namespace insanity

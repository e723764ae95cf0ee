#pragma once

#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity {

/// The first rotation for each set of faces that a piece can show: three for a cube. Turning or
/// inverting a whole tower brings any one of its pieces to exactly one of these.
std::vector<Rotation> rotations_up_to_symmetry(const Shape& shape);

}  // namespace insanity

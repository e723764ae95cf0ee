#pragma once

#include "insanity/makers.hpp"

namespace insanity {

/// The face that a piece's motion brings to `position`.
inline std::size_t face_after(const Shape& shape, const Likeness::Cube& motion,
                              std::size_t position) {
  const std::size_t sides = shape.side_count();
  if (motion.mirrored && !shape.is_cube()) position = (sides - position) % sides;
  if (motion.mirrored && position >= sides) position ^= 1;
  return shape.face_at(motion.rotation, position);
}

}  // namespace insanity

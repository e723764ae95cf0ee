#pragma once

#include <vector>
#include "insanity/makers.hpp"
#include "support/budget.hpp"
#include "support/groups.hpp"

namespace insanity {

/// The vertices of an undirected graph in an order that is the same, up to the graph's symmetries,
/// however they were numbered. They are of several kinds, which are never mixed: `kind_ends` gives
/// the number of vertices up to the end of each. Uses Traces, from nauty.
std::vector<int> canonical_order(const Groups& neighbors, const std::vector<std::size_t>& kind_ends,
                                 const Budget& budget);

/// Equal for two puzzles of one shape just if `compare` finds them alike.
using CanonicalForm = std::vector<std::vector<Color>>;
CanonicalForm canonical_form(const Puzzle& puzzle, const Budget& budget);

/// The face that a piece's motion brings to `position`.
inline std::size_t face_after(const Shape& shape, const Likeness::Cube& motion,
                              std::size_t position) {
  const std::size_t sides = shape.side_count();
  if (motion.mirrored && !shape.is_cube()) position = (sides - position) % sides;
  if (motion.mirrored && position >= sides) position ^= 1;
  return shape.face_at(motion.rotation, position);
}

}  // namespace insanity

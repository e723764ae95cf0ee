#pragma once

#include "insanity/puzzle.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Whether a piece can show its faces in any order: a triangular prism that may be turned over.
inline bool is_free_triangle(const Shape& shape) {
  return shape.face_count() == 3 && shape.rotation_count() == 6;
}

/// A tower of such prisms colors the edges of the bipartite graph of prisms and colors with three
/// sides. By Konig's theorem there is one if no color is on more than three faces, which this
/// requires.
Tower stack_triangles(const Puzzle& prisms, const Budget& budget);

}  // namespace insanity

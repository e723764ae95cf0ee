#pragma once

#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity {

/// One cube's edge, from the color on one side of the tower to that on the opposite side.
struct Arrow {
  std::size_t cube = 0;
  Color from = 0;
  Color to = 0;
};

/// Three for each cube, each from the first face of a pair to the second.
std::vector<Arrow> all_edges(const Puzzle& puzzle);

/// The paths and cycles of the factor that a tower shows on the front (`side` 0) or left (2).
std::vector<std::vector<Arrow>> arrows_of(const Puzzle& puzzle, const Tower& tower,
                                          std::size_t side);

}  // namespace insanity

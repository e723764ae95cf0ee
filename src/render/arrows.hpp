#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity {

/// One cube's edge, from the color on one side of the tower to that on the opposite side.
struct Arrow {
  std::size_t cube = 0;
  Color from = 0;
  Color to = 0;
};

inline constexpr std::array<std::string_view, 2> factor_titles{"front to back", "left to right"};

/// Three for each cube, each from the first face of a pair to the second.
std::vector<Arrow> all_edges(const Puzzle& puzzle);

/// The paths and cycles of the factor that a tower shows on the front (`side` 0) or left (2).
std::vector<std::vector<Arrow>> arrows_of(const Puzzle& puzzle, const Tower& tower,
                                          std::size_t side);

}  // namespace insanity

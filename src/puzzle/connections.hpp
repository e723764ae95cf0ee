#pragma once

#include <vector>

#include "insanity/puzzle.hpp"
#include "support/budget.hpp"
#include "support/groups.hpp"

namespace insanity {

/// The colors on each cube.
Groups colors_by_cube(const Puzzle& puzzle);

/// The sets of cubes that shared colors tie together, each ascending, and the smallest first.
std::vector<std::vector<std::size_t>> connected_cubes(const Groups& colors, std::size_t color_count,
                                                      const Budget& budget = Budget());

}  // namespace insanity

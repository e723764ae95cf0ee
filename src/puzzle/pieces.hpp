#pragma once

#include <span>
#include <string>
#include <string_view>

#include "insanity/solve.hpp"

namespace insanity {

/// As `require_cubes`, but square prisms that may be turned over pass too.
void require_pair_graph(const Shape& shape, std::string_view what);

/// The puzzle in which color 0 is named 1, and so on.
Puzzle named_by_numbers(std::vector<Color> faces, std::size_t colors, const Shape& shape);

/// The puzzle of these cubes alone, in this order. Its cost does not depend on the others.
Puzzle select_cubes(const Puzzle& puzzle, std::span<const std::size_t> cubes);

/// The cubes that are not in the stack, ascending.
std::vector<std::size_t> left_out_of(const Stack& stack, const Puzzle& puzzle);

}  // namespace insanity

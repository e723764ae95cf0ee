#pragma once

#include <cstdint>
#include <functional>

#include "insanity/puzzle.hpp"

// Brute force: every rotation of every cube, with no symmetry and no graph.
namespace insanity::tests {

/// Calls `visit` with each tower until it returns true, and tells whether it did.
bool any_tower(const Puzzle& puzzle, const std::function<bool(const Tower&)>& visit);

bool has_tower(const Puzzle& puzzle);
std::uint64_t count_arrangements(const Puzzle& puzzle);

/// The most cubes that have a tower, by trying every set.
std::size_t tallest_height(const Puzzle& puzzle);

/// The fewest faces that repeat a color on their side, over all ways to turn the cubes.
std::size_t fewest_repeats(const Puzzle& puzzle);

}  // namespace insanity::tests

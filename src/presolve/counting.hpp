#pragma once

#include <optional>
#include <string>

#include "insanity/puzzle.hpp"

namespace insanity {

/// Why there is no tower, if the puzzle has fewer colors than cubes.
std::optional<std::string> too_few_colors(const Puzzle& puzzle);

/// Why there is no tower, if counting the faces of each color tells. Takes linear time.
std::optional<std::string> refute_by_counting(const Puzzle& puzzle);

}  // namespace insanity

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "insanity/puzzle.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Says that these cubes have one color too few.
std::string describe_crowding(std::span<const std::size_t> cubes, std::string_view noun);

/// Why there is no tower, if some cubes have fewer colors than their number.
std::optional<std::string> refute_by_matching(const Puzzle& puzzle, const Budget& budget);

/// For a puzzle that is unsolvable by the `proved` reason: a simpler one, if one is quick to find.
std::string simplest_reason(const Puzzle& puzzle, std::string proved, const Budget& budget);

}  // namespace insanity

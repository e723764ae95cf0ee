#pragma once

#include <optional>

#include "puzzle/refutation.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Why there is no tower, if counting the faces of each color tells. Takes linear time.
std::optional<Refutation> refute_by_counting(const Puzzle& puzzle, const Budget& budget);

/// The one such argument that names a few cubes, whether or not another applies.
std::optional<Refutation> refute_by_common_color(const Puzzle& puzzle, const Budget& budget);

}  // namespace insanity

#pragma once

#include "insanity/analysis.hpp"
#include "support/budget.hpp"

namespace insanity::obstacle {

/// Gives `best` the whole puzzle's status and, if that has no tower, a first obstacle. Where there
/// is a small one, that is nearly always a set of few pieces, found in nearly linear time.
void find_first(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget, Obstacle& best);

}  // namespace insanity::obstacle

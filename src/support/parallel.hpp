#pragma once

#include <cstddef>
#include <functional>

#include "support/budget.hpp"

namespace insanity {

/// Returns true to end the whole race.
using RaceJob = std::function<bool(std::size_t index, const Budget& budget)>;

/// Runs jobs 0 to `count - 1`, in that order, on the budget's threads; spare threads go to the
/// jobs' own budgets. Once a job returns true or throws, the others' budgets run out and no more
/// start. Rethrows the first failure. Throws `Stopped` if `budget` ended a race that no job had
/// ended.
void race(std::size_t count, const Budget& budget, const RaceJob& job);

}  // namespace insanity

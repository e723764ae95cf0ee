#pragma once

#include "insanity/solve.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Searches one shard to its end, or to the budget's. The result always has a shard report.
Result search_shard(const Puzzle& puzzle, Shard shard, const SolveOptions& options,
                    const Budget& budget);

}  // namespace insanity

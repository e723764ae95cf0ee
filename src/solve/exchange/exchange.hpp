#pragma once

#include "insanity/solve.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Runs an external solver to its end. Throws `CheckError` if its model is no tower.
Result run_external_sat(const Puzzle& puzzle, const SolveOptions& options, const Budget& budget);

}  // namespace insanity

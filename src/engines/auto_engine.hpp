#pragma once

#include "engines/decider.hpp"

namespace insanity {

/// Presolves, and then works on all parts in turns: a hard part cannot hide an easy refutation.
Result decide_automatically(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget);

}  // namespace insanity

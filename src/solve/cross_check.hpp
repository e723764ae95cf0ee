#pragma once

#include <functional>

#include "solve/engines/decider.hpp"

namespace insanity {

/// Plain backtracking while that takes moments, and for cubes `graph` beyond.
Engine backtracker_for(const Puzzle& puzzle);

/// Calls `decide` for `Engine::sat` and for `backtracker`, at once. Throws `CheckError` if their
/// verdicts differ. If only one gives a verdict, that is the result, marked as not confirmed.
Result cross_check(Engine backtracker, const Budget& budget,
                   const std::function<Result(Engine, const Budget&)>& decide);

}  // namespace insanity

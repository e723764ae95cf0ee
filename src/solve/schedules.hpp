#pragma once

#include <memory>

#include "search/presolve/presolve.hpp"
#include "solve/engines/decider.hpp"

// Which methods get a puzzle, and how much of the time. It must outlive the decider.
namespace insanity {

/// Beliefs, with a SAT solver on the whole formula behind them.
std::unique_ptr<Decider> make_infer_portfolio(const PairGraph& graph, std::uint64_t seed);

/// All methods that suit one presolved part.
std::unique_ptr<Decider> make_auto_portfolio(const Part& part, std::uint64_t seed);

}  // namespace insanity

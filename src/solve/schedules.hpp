#pragma once

#include <memory>

#include "engines/decider.hpp"
#include "puzzle/pair_graph.hpp"

// Which methods get a puzzle, and how much of the time. It must outlive the decider.
namespace insanity {

/// Beliefs, with a SAT solver on the whole formula behind them.
std::unique_ptr<Decider> make_infer_portfolio(const PairGraph& graph, std::uint64_t seed);

/// All methods that suit one presolved part.
std::unique_ptr<Decider> make_auto_portfolio(const PairGraph& graph, std::uint64_t seed);

/// The methods that serve any shape.
std::unique_ptr<Decider> make_auto_portfolio(const Puzzle& prisms, std::uint64_t seed);

}  // namespace insanity

#pragma once

#include <memory>

#include "engines/decider.hpp"
#include "puzzle/factor_pair.hpp"

namespace insanity {

/// Metropolis search over the roles of each cube's edges, for puzzles with many colors to spare.
/// It can find a tower, but never says that there is none. The graph must outlive it.
std::unique_ptr<Decider> make_local_search(const PairGraph& graph, std::uint64_t seed);

/// The same, from axes that are nearly right.
std::unique_ptr<Decider> make_local_search(const PairGraph& graph, FactorPair start,
                                           std::uint64_t seed);

}  // namespace insanity

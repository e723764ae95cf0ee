#pragma once

#include <memory>

#include "engines/decider.hpp"
#include "puzzle/pair_graph.hpp"

namespace insanity {

/// Metropolis search over the roles of each cube's edges, for puzzles with many colors to spare.
/// It can find a tower, but never says that there is none. The graph must outlive it.
std::unique_ptr<Decider> make_local_search(const PairGraph& graph, std::uint64_t seed);

}  // namespace insanity

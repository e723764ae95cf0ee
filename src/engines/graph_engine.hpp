#pragma once

#include <memory>

#include "engines/decider.hpp"
#include "puzzle/pair_graph.hpp"

namespace insanity {

/// Searches for two disjoint factors, on all threads. The graph must outlive it.
std::unique_ptr<Decider> make_graph_decider(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget);

/// Searches one shard to its end, or to the budget's. The result always has a shard report.
Result search_shard(const Puzzle& puzzle, Shard shard, std::uint64_t seed, const Budget& budget);

}  // namespace insanity

#pragma once

#include <memory>

#include "puzzle/pair_graph.hpp"
#include "solve/engines/decider.hpp"

namespace insanity {

/// Guesses the hidden edges by beliefs, again and again, and tries to finish each guess. It can
/// find a tower, but never says that there is none. The graph must outlive it.
std::unique_ptr<Decider> make_belief_search(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget);

}  // namespace insanity

#pragma once

#include <memory>

#include "puzzle/pair_graph.hpp"
#include "solve/engines/decider.hpp"

namespace insanity {

/// Looks for a tower that shares the puzzle's symmetries, as in a cyclic Latin rectangle, also with
/// a cube taken out. It never says that there is none. The graph must outlive it.
std::unique_ptr<Decider> make_quotient_search(const PairGraph& graph, std::uint64_t seed,
                                              const Budget& budget);

}  // namespace insanity

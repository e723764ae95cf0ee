#pragma once

#include "puzzle/pair_graph.hpp"
#include "solve/engines/decider.hpp"

namespace insanity {

/// Whether cubes share colors only with a few near neighbors, as along a band. `graph` is then at
/// its worst, since it chooses all hidden edges before it learns that those at one spot do not
/// split.
bool is_narrow(const PairGraph& graph);

/// `cover` on the rotations that hide the dead edges. It settles one spot after another.
std::unique_ptr<Decider> make_narrow_search(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget);

}  // namespace insanity

#pragma once

#include <memory>

#include "search/explorer.hpp"
#include "search/lane_kernel.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Bars edges that are in no selection, by forced moves and, in a large graph, by weights.
/// Tells whether what is left is consistent, and small enough for the lane explorer.
bool narrow_for_lanes(const PairGraph& graph, Demands& demands, const Budget& budget);

/// Prunes by weights as well as by forced moves, 32 nodes at a time. A node costs time and memory
/// linear in the graph, so a deep search of a large graph is better left to the plain explorer.
/// Requires demands that `narrow_for_lanes` accepted.
std::unique_ptr<Explorer> make_lane_explorer(const PairGraph& graph, const Demands& demands,
                                             lanes::Kernel kernel = lanes::kernels().front());

}  // namespace insanity

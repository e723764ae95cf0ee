#pragma once

#include <array>
#include <vector>

#include "insanity/puzzle.hpp"
#include "puzzle/pair_graph.hpp"

namespace insanity {

/// The edge that one cube shows on each axis: front-back, then left-right.
using Axes = std::array<Slot, 2>;

/// Two factors that share no edge, cube by cube.
using FactorPair = std::vector<Axes>;

/// Turns each cube so that it shows its two edges, with no color twice on a side.
/// If the edges are not two disjoint factors, the result is a tower that the verifier rejects.
Tower build_tower(const PairGraph& graph, const FactorPair& factors);

}  // namespace insanity

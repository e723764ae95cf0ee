#pragma once

#include <optional>
#include <vector>

#include "puzzle/factor_pair.hpp"
#include "puzzle/pair_graph.hpp"
#include "support/budget.hpp"

namespace insanity {

/// The quotient of a graph by a group of its automorphisms. Invariant: the graph is a covering of
/// it, so near each cube and color the two look alike. Its towers lift to towers, but if it has
/// none, the large graph still may.
struct Quotient {
  PairGraph graph;
  /// For each edge of the large graph.
  std::vector<EdgeId> images;
};

/// Divides a connected graph by the symmetries that take its first cube to a few random ones.
/// Only those serve that move every cube and color. Gives nothing if it finds none.
std::optional<Quotient> find_quotient(const PairGraph& graph, std::uint64_t seed,
                                      const Budget& budget);

FactorPair lift_factors(const Quotient& quotient, const FactorPair& factors);

}  // namespace insanity

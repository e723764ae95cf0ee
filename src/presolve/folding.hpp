#pragma once

#include <optional>
#include <vector>

#include "puzzle/factor_pair.hpp"
#include "puzzle/pair_graph.hpp"
#include "support/budget.hpp"

namespace insanity {

/// A smaller graph that a symmetric one wraps around several times: near each cube and color, the
/// two look alike. Its towers unfold to towers, but if it has none, the large graph still may.
struct Folding {
  PairGraph graph;
  /// For each edge of the large graph.
  std::vector<EdgeId> images;
};

/// Folds a connected graph along the symmetries that take its first cube to a few random ones.
/// Only those serve that move every cube and color. Gives nothing if it finds none.
std::optional<Folding> fold(const PairGraph& graph, std::uint64_t seed, const Budget& budget);

FactorPair unfold(const Folding& folding, const FactorPair& factors);

}  // namespace insanity

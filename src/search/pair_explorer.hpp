#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "puzzle/factor_pair.hpp"
#include "search/explorer.hpp"
#include "support/budget.hpp"

namespace insanity {

enum class Goal : std::uint8_t {
  any,    ///< some factor pair, if there is one
  every,  ///< each once, up to exchanging the axes and exchanging equal edges of a cube
};

/// What to search, worked out once for all threads. The graph must outlive it.
class PairProblem {
 public:
  PairProblem(const PairGraph& graph, Goal goal, const Budget& budget);
  /// Looks for any factor pair whose hidden edges meet these demands.
  PairProblem(const PairGraph& graph, Demands hidden, const Budget& budget);

  [[nodiscard]] const PairGraph& graph() const { return *graph_; }
  [[nodiscard]] Goal goal() const { return goal_; }
  [[nodiscard]] std::unique_ptr<Explorer> explore_hidden_edges() const;

 private:
  const PairGraph* graph_;
  Goal goal_ = Goal::any;
  Demands hidden_;
  bool use_lanes_ = false;
};

/// Walks a tree whose leaves are factor pairs. Its upper part chooses the edges to hide, which is
/// the tighter problem. Under each such choice, its lower part splits the rest between the axes.
/// The members are those of `Explorer`.
class PairExplorer {
 public:
  explicit PairExplorer(const PairProblem& problem);

  [[nodiscard]] Node root() { return upper_->root(); }
  [[nodiscard]] Expansion expand(const std::vector<Node>& nodes, const Budget& budget);
  [[nodiscard]] bool hungry() const { return !splitting() && upper_->hungry(); }
  [[nodiscard]] bool idle() const { return !splitting() && upper_->idle(); }
  void add(const Node& subtree);
  Effort step(std::vector<FactorPair>& found, const Budget& budget);
  [[nodiscard]] std::uint64_t nodes() const;

 private:
  [[nodiscard]] bool splitting() const { return !waiting_.empty() || (lower_ && !lower_->idle()); }
  void queue_splits(std::vector<Selection>& choices, std::vector<Node>& nodes) const;
  Effort prepare_lower(const Node& node, const Budget& budget);

  const PairProblem* problem_;
  std::unique_ptr<Explorer> upper_;
  std::unique_ptr<Explorer> lower_;
  /// The choice that `lower_` splits.
  std::shared_ptr<const Selection> hidden_;
  /// Nodes of the lower part.
  std::vector<Node> waiting_;
  std::uint64_t earlier_lower_nodes_ = 0;
};

}  // namespace insanity

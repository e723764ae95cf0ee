#pragma once

#include <cstdint>
#include <memory>
#include <vector>
#include "puzzle/factor_pair.hpp"
#include "puzzle/pair_graph.hpp"
#include "search/pairs/selection_problem.hpp"
#include "search/space.hpp"

namespace insanity {

/// The bounds on the hidden edges, less the choices that the goal makes needless.
DegreeBounds hidden_bounds_for(const PairGraph& graph, Goal goal);

/// From the edges that each cube shows front and back, and those that it hides.
FactorPair factor_pair_of(const Selection& front, const Selection& hidden);
/// From a leaf of a `PairExplorer`.
FactorPair factor_pair_of(const Selection& leaf);

/// Walks a tree whose leaves are factor pairs. Its upper part chooses the edges to hide, which is
/// the tighter problem. Under each such choice, its lower part splits the rest between the axes.
/// Each factor pair comes once, up to exchanging the axes and exchanging equal edges of a cube.
/// Under rules the axes are told apart, and only pairs that can be directed to obey them come.
class PairExplorer : public Explorer {
 public:
  /// Takes the problem of the hidden edges, whose graph must outlive this.
  PairExplorer(const SelectionProblem& hidden, Goal goal);

  [[nodiscard]] Node root() override { return upper_->root(); }
  [[nodiscard]] Expansion expand(const std::vector<Node>& nodes, const Budget& budget) override;
  [[nodiscard]] bool hungry() const override { return !splitting() && upper_->hungry(); }
  [[nodiscard]] bool idle() const override { return !splitting() && upper_->idle(); }
  void add(const Node& subtree) override;
  Effort step(std::vector<Selection>& found, const Budget& budget) override;
  [[nodiscard]] std::vector<Node> unfinished() const override;
  [[nodiscard]] Region region_of(const Node& node) const override;
  [[nodiscard]] Node node_around(const Region& region) const override;
  [[nodiscard]] std::uint64_t nodes() const override;
  void report_to(Tracer* tracer) override;

 private:
  [[nodiscard]] bool splitting() const { return !waiting_.empty() || (lower_ && !lower_->idle()); }
  void queue_splits(std::vector<Selection>& choices, std::vector<Node>& nodes);
  Effort prepare_lower(const Node& node, const Budget& budget);
  [[nodiscard]] Node for_lower(Node node) const;

  const PairGraph* graph_;
  Roles roles_;
  Goal goal_;
  std::unique_ptr<Explorer> upper_;
  std::unique_ptr<Explorer> lower_;
  /// The choice that `lower_` splits.
  std::shared_ptr<const Selection> hidden_;
  /// What tells the axes apart. It starts each path of the lower part, so that regions keep it.
  std::vector<Decision> first_split_;
  /// Nodes of the lower part.
  std::vector<Node> waiting_;
  std::uint64_t earlier_lower_nodes_ = 0;
};

/// The space of `graph`: the edges to hide, and then the axis of each other edge. The listener gets
/// the weights that narrow the root. The graph must outlive it.
std::unique_ptr<Space> make_pair_space(const PairGraph& graph, Goal goal, const Budget& budget,
                                       const WeightsListener& listen = {});

}  // namespace insanity

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "puzzle/factor_pair.hpp"
#include "search/selection_problem.hpp"
#include "support/budget.hpp"

namespace insanity {

enum class Goal : std::uint8_t {
  any,    ///< some factor pair, if there is one
  every,  ///< each once, up to exchanging the axes and exchanging equal edges of a cube
};

/// The bounds on the hidden edges, less the choices that the goal makes needless.
DegreeBounds hidden_bounds_for(const PairGraph& graph, Goal goal);

/// Up to here, branching splits the axes sooner than the equations can be set up.
inline constexpr std::size_t most_cubes_without_parity = 40;

/// From the edges that each cube shows front and back, and those that it hides.
FactorPair factor_pair_of(const Selection& front, const Selection& hidden);

/// Walks a tree whose leaves are factor pairs. Its upper part chooses the edges to hide, which is
/// the tighter problem. Under each such choice, its lower part splits the rest between the axes.
/// The members are those of `Explorer`.
class PairExplorer {
 public:
  /// Takes the problem of the hidden edges, whose graph must outlive this.
  PairExplorer(const SelectionProblem& hidden, Goal goal);

  [[nodiscard]] Node root() { return upper_->root(); }
  [[nodiscard]] Expansion expand(const std::vector<Node>& nodes, const Budget& budget);
  [[nodiscard]] bool hungry() const { return !splitting() && upper_->hungry(); }
  [[nodiscard]] bool idle() const { return !splitting() && upper_->idle(); }
  void add(const Node& subtree);
  Effort step(std::vector<FactorPair>& found, const Budget& budget);
  [[nodiscard]] std::uint64_t nodes() const;

 private:
  [[nodiscard]] bool splitting() const { return !waiting_.empty() || (lower_ && !lower_->idle()); }
  Effort prepare_lower(const Node& node, const Budget& budget);

  const PairGraph* graph_;
  Goal goal_;
  std::unique_ptr<Explorer> upper_;
  std::unique_ptr<Explorer> lower_;
  /// The choice that `lower_` splits.
  std::shared_ptr<const Selection> hidden_;
  /// Nodes of the lower part.
  std::vector<Node> waiting_;
  std::uint64_t earlier_lower_nodes_ = 0;
};

}  // namespace insanity

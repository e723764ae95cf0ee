#pragma once

#include <optional>
#include <vector>

#include "questions/mend/relaxation.hpp"
#include "support/budget.hpp"

namespace insanity::mend {

/// Raises a lower bound on the cost: first by weights alone, and then by branch and bound, which
/// looks for a layout that costs just the bound and adds 1 if there is none. The placements must
/// outlive it.
class Bounder {
 public:
  Bounder(const Placements& placements, const Budget& budget);

  /// Works on for about `effort`, or until the bound is up to `goal`. Gives a layout that costs the
  /// bound, if it finds one.
  std::optional<Layout> advance(Effort effort, int goal, const Budget& budget);

  /// Takes a bound that was proved elsewhere.
  void raise_to(int bound);
  [[nodiscard]] int bound() const { return bound_; }

 private:
  struct Node {
    std::vector<OptionSet> allowed;
    std::vector<float> weights;
  };

  void weigh_root(const Budget& budget);
  std::optional<Layout> visit(Node node, const Budget& budget);
  bool force_moves(std::vector<OptionSet>& allowed);
  [[nodiscard]] std::optional<std::pair<std::size_t, OptionSet>> choose_branch(
      std::span<const OptionSet> allowed) const;

  const Placements& placements_;
  Relaxation relaxation_;
  Node root_;
  int root_passes_ = 0;
  /// Invariant: unless this is empty, each layout that costs just the bound is under one of these
  /// nodes, up to symmetry.
  std::vector<Node> open_;
  /// The pieces that have one option left.
  Loads decided_;
  int bound_ = 0;
  Effort credit_ = 0;
};

}  // namespace insanity::mend

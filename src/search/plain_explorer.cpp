#include <utility>

#include "search/explorer.hpp"
#include "search/propagator.hpp"

namespace insanity {
namespace {

/// A node is its path from the root: a 1 for each chosen edge that was selected, a 0 if barred.
class PlainExplorer : public Explorer {
 public:
  PlainExplorer(const PairGraph& graph, Demands demands)
      : state_(graph, std::move(demands)), refuted_(!state_.consistent()) {}

  Node root() override { return {}; }

  Expansion expand(const std::vector<Node>& nodes) override {
    Expansion expansion;
    for (const Node& node : nodes) {
      ++nodes_;
      if (!go_to(node)) continue;
      if (!state_.choose_edge()) {
        expansion.leaves.push_back(node);
        continue;
      }
      for (const bool select : {true, false}) {
        Node child{.state = node.state, .size_hint = node.size_hint - (select ? 3 : 2)};
        child.state.push_back(select ? 1 : 0);
        expansion.children.push_back(std::move(child));
      }
    }
    return expansion;
  }

  [[nodiscard]] bool hungry() const override { return !busy_; }
  [[nodiscard]] bool idle() const override { return !busy_; }
  void add(const Node& subtree) override { busy_ = go_to(subtree); }

  Effort step(std::vector<Selection>& found) override {
    constexpr std::uint64_t steps_at_once = 10'000;
    constexpr Effort step_effort = 25;
    const std::size_t known = found.size();
    while (busy_ && found.size() == known && state_.steps() - steps_charged_ < steps_at_once) {
      visit(found);
    }
    const auto steps = state_.steps() - std::exchange(steps_charged_, state_.steps());
    return step_effort * static_cast<Effort>(steps + 1);
  }

  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

 private:
  /// A selected edge, whose other branch is still to come.
  struct Branch {
    EdgeId edge;
    std::size_t mark;
  };

  bool go_to(const Node& node) {
    if (refuted_) return false;
    state_.undo(0);
    for (const std::int16_t select : node.state) {
      if (const auto edge = state_.choose_edge()) state_.decide(*edge, select != 0);
    }
    return state_.consistent();
  }

  void visit(std::vector<Selection>& found) {
    ++nodes_;
    if (state_.consistent()) {
      if (const auto edge = state_.choose_edge()) {
        branches_.push_back({.edge = *edge, .mark = state_.mark()});
        state_.decide(*edge, true);
        return;
      }
      found.push_back(selection_of(state_.demands().allowed));
    }
    busy_ = !branches_.empty();
    if (!busy_) return;
    const Branch branch = branches_.back();
    branches_.pop_back();
    state_.undo(branch.mark);
    state_.decide(branch.edge, false);
  }

  Propagator state_;
  bool refuted_;
  bool busy_ = false;
  std::vector<Branch> branches_;
  std::uint64_t nodes_ = 0;
  std::uint64_t steps_charged_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> make_plain_explorer(const PairGraph& graph, Demands demands) {
  return std::make_unique<PlainExplorer>(graph, std::move(demands));
}

}  // namespace insanity

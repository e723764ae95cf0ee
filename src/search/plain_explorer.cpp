#include <optional>
#include <utility>

#include "search/explorer.hpp"
#include "search/propagator.hpp"
#include "search/weights.hpp"

namespace insanity {
namespace {

constexpr Effort call_effort = 100;
constexpr Effort propagation_effort = 25;

class PlainExplorer : public Explorer {
 public:
  PlainExplorer(const PairGraph& graph, DegreeBounds bounds)
      : state_(graph, std::move(bounds)), refuted_(!state_.consistent()) {}

  PlainExplorer(const PairGraph& graph, DegreeBounds bounds, std::vector<float> weights)
      : PlainExplorer(graph, std::move(bounds)) {
    weights_.emplace(graph);
    root_weights_ = std::move(weights);
  }

  Node root() override { return {}; }

  Expansion expand(const std::vector<Node>& nodes, const Budget& budget) override {
    Expansion expansion;
    for (const Node& node : nodes) {
      if (!go_to(node)) continue;
      const auto edge = examine(budget);
      if (!edge && state_.consistent()) expansion.leaves.push_back(node);
      if (!edge) continue;
      const auto traces = trace_split(*edge);
      for (const bool select : {true, false}) {
        Node& child = expansion.children.emplace_back(node);
        child.size_hint -= select ? 3 : 2;
        child.path.push_back({.edge = *edge, .select = select});
        child.trace = traces[select ? 0 : 1];
      }
    }
    return expansion;
  }

  [[nodiscard]] bool hungry() const override { return !busy_; }
  [[nodiscard]] bool idle() const override { return !busy_; }
  void add(const Node& subtree) override { busy_ = go_to(subtree); }

  Effort step(std::vector<Selection>& found, const Budget& budget) override {
    const std::size_t known = found.size();
    while (busy_ && found.size() == known && effort() - charged_ < millisecond_effort / 4) {
      visit(found, budget);
    }
    const Effort before = std::exchange(charged_, effort());
    return charged_ - before + call_effort;
  }

  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

 private:
  /// A selected edge, whose other branch is still to come.
  struct Branch {
    EdgeId edge;
    std::size_t mark;
    std::vector<float> weights;
    Tracer::NodeId trace;
  };

  [[nodiscard]] Effort effort() const {
    return weighing_effort_ + (propagation_effort * static_cast<Effort>(state_.steps()));
  }

  bool go_to(const Node& node) {
    trace_ = node.trace;
    if (refuted_) return trace_unless_consistent(false);
    state_.undo(0);
    for (const auto [edge, select] : node.path) state_.decide(edge, select);
    if (weights_) weights_->values() = root_weights_;
    return trace_unless_consistent(state_.consistent());
  }

  bool trace_unless_consistent(bool consistent) {
    if (!consistent && tracer_ != nullptr) tracer_->refute(trace_);
    return consistent;
  }

  std::array<Tracer::NodeId, 2> trace_split(EdgeId edge) {
    return tracer_ != nullptr ? tracer_->split(trace_, edge) : std::array<Tracer::NodeId, 2>{};
  }

  /// The edge to branch on. With none, the state is either inconsistent or a whole selection.
  std::optional<EdgeId> examine(const Budget& budget) {
    constexpr unsigned rounds = 800;  // From the parent's weights, most nodes settle in fewer.
    ++nodes_;
    if (weights_) {
      weighing_effort_ +=
          weights_->tighten(state_, rounds, budget, [&](std::span<const std::int64_t> used) {
            if (tracer_ != nullptr) tracer_->weigh(trace_, used);
          });
    }
    if (!trace_unless_consistent(state_.consistent())) return std::nullopt;
    return weights_ ? weights_->choose_edge(state_) : state_.choose_edge();
  }

  void visit(std::vector<Selection>& found, const Budget& budget) {
    if (const auto edge = examine(budget)) {
      const auto traces = trace_split(*edge);
      trace_ = traces[0];
      branches_.push_back({.edge = *edge,
                           .mark = state_.mark(),
                           .weights = weights_ ? weights_->values() : std::vector<float>(),
                           .trace = traces[1]});
      state_.decide(*edge, true);
      return;
    }
    if (state_.consistent()) {
      found.push_back(selection_of(state_.bounds().allowed));
      if (tracer_ != nullptr) tracer_->reach(trace_, found.back());
    }
    busy_ = !branches_.empty();
    if (!busy_) return;
    Branch& branch = branches_.back();
    if (weights_) weights_->values() = std::move(branch.weights);
    trace_ = branch.trace;
    state_.undo(branch.mark);
    state_.decide(branch.edge, false);
    branches_.pop_back();
  }

  Propagator state_;
  bool refuted_;
  std::optional<Weights> weights_;
  std::vector<float> root_weights_;
  bool busy_ = false;
  Tracer::NodeId trace_ = 0;
  std::vector<Branch> branches_;
  std::uint64_t nodes_ = 0;
  Effort weighing_effort_ = 0;
  Effort charged_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> make_plain_explorer(const PairGraph& graph, DegreeBounds bounds) {
  return std::make_unique<PlainExplorer>(graph, std::move(bounds));
}

std::unique_ptr<Explorer> make_weighing_explorer(const PairGraph& graph, DegreeBounds bounds,
                                                 std::vector<float> weights) {
  return std::make_unique<PlainExplorer>(graph, std::move(bounds), std::move(weights));
}

}  // namespace insanity

#pragma once

#include "search/bounds/propagator.hpp"
#include "search/depth_first.hpp"

namespace insanity {

/// Finds the selections of edges that meet some bounds, with forced moves alone.
class PlainExplorer : public DepthFirst {
 public:
  PlainExplorer(const PairGraph& graph, DegreeBounds bounds)
      : DepthFirst({bounds.allowed.begin(), bounds.allowed.end()}, 3),
        state_(graph, std::move(bounds)),
        refuted_(!state_.consistent()) {}

 protected:
  bool restart() override;
  void decide(Decision decision) override { state_.decide(decision.option, decision.select); }
  void save() override { marks_.push_back(state_.mark()); }
  void restore() override;
  std::optional<OptionId> examine(Tracer::NodeId node, const Budget& budget) override;
  [[nodiscard]] bool consistent() const override { return state_.consistent(); }
  [[nodiscard]] Selection selection() const override;
  [[nodiscard]] Effort effort() const override;

  Propagator& state() { return state_; }

 private:
  Propagator state_;
  bool refuted_;
  std::vector<std::size_t> marks_;
};

std::unique_ptr<Explorer> make_plain_explorer(const PairGraph& graph, DegreeBounds bounds);

/// The same, but it also prunes each node by `Weights`, starting from these.
std::unique_ptr<Explorer> make_weighing_explorer(const PairGraph& graph, DegreeBounds bounds,
                                                 std::vector<float> weights);

}  // namespace insanity

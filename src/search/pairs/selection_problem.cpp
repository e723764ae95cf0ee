#include "search/pairs/selection_problem.hpp"

#include <utility>

#include "search/bounds/plain_explorer.hpp"
#include "search/bounds/weights.hpp"
#include "support/tuning.hpp"

namespace insanity {

SelectionProblem::SelectionProblem(const PairGraph& graph, DegreeBounds bounds,
                                   const Budget& budget, const WeightsListener& listen)
    : graph_(&graph), bounds_(std::move(bounds)) {
  Propagator state(graph, bounds_, budget);
  if (state.consistent() && insanity::open_cubes(state.bounds()) > tuning::few_open_cubes) {
    budget.report("weighing colors");
    Weights weights(graph);
    weights.tighten(state, tuning::root_rounds, budget, listen);
    weights_ = std::move(weights.values());
  }
  bounds_ = state.bounds();
  if (!state.consistent()) {
    bounds_.allowed.front() = 0;
  } else if (open_cubes() <= tuning::few_open_cubes) {
    lanes_ = for_lanes(graph, bounds_);
  } else if (open_cubes() <= tuning::most_weighed_cubes) {
    weighing_ = true;
  }
}

std::unique_ptr<Explorer> SelectionProblem::explore() const {
  if (lanes_) return make_lane_explorer(*lanes_);
  if (weighing_) return make_weighing_explorer(*graph_, bounds_, weights_);
  return make_plain_explorer(*graph_, bounds_);
}

bool list_factors(const PairGraph& graph, std::size_t most, Effort effort,
                  std::vector<Selection>& factors, const Budget& budget) {
  if (graph.cube_count() > tuning::few_open_cubes) return false;
  const auto explorer = SelectionProblem(graph, factor_bounds(graph), budget).explore();
  for (explorer->add(explorer->root()); !explorer->idle() && effort > 0 && factors.size() <= most;
       budget.check())
    effort -= explorer->step(factors, budget);
  return explorer->idle();
}

}  // namespace insanity

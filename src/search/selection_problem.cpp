#include "search/selection_problem.hpp"

#include <utility>

#include "search/lane_explorer.hpp"
#include "search/weights.hpp"

namespace insanity {

SelectionProblem::SelectionProblem(const PairGraph& graph, Demands demands, const Budget& budget)
    : graph_(&graph), demands_(std::move(demands)) {
  // Weighing at every node is quadratic in the cubes even where the search is easy.
  constexpr std::size_t most_weighed_cubes = 3000;
  constexpr unsigned root_rounds = 3000;

  Propagator state(graph, demands_);
  if (state.consistent() && open_cubes(state.demands()) > few_open_cubes) {
    budget.report("weighing colors");
    Weights weights(graph);
    weights.tighten(state, root_rounds, budget);
    weights_ = std::move(weights.values());
  }
  demands_ = state.demands();
  if (!state.consistent()) {
    demands_.allowed.front() = 0;
  } else if (open_cubes(demands_) <= few_open_cubes) {
    kind_ = Kind::lanes;
  } else if (open_cubes(demands_) <= most_weighed_cubes) {
    kind_ = Kind::weighing;
  }
}

std::unique_ptr<Explorer> SelectionProblem::explore() const {
  if (kind_ == Kind::lanes) return make_lane_explorer(*graph_, demands_);
  if (kind_ == Kind::weighing) return make_weighing_explorer(*graph_, demands_, weights_);
  return make_plain_explorer(*graph_, demands_);
}

}  // namespace insanity

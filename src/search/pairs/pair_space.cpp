#include "search/pairs/pair_explorer.hpp"

#include "support/tuning.hpp"

namespace insanity {
namespace {

class PairSpace : public Space {
 public:
  PairSpace(const PairGraph& graph, Goal goal, const Budget& budget, const WeightsListener& listen)
      : graph_(graph),
        roles_(graph),
        goal_(goal),
        problem_(graph, hidden_bounds_for(graph, goal), budget, listen),
        open_cubes_(problem_.open_cubes()) {}

  [[nodiscard]] Traits traits() const override {
    return {.engine = Engine::graph,
            .stage = "searching factors",
            .pieces = graph_.cube_count(),
            .open_pieces = open_cubes_,
            .most_cheap_pieces = tuning::few_open_cubes};
  }

  [[nodiscard]] std::unique_ptr<Explorer> explore() const override {
    return std::make_unique<PairExplorer>(problem_, goal_);
  }

  [[nodiscard]] Tower tower_of(const Selection& leaf) const override {
    return build_tower(graph_, factor_pair_of(leaf));
  }

  /// The upper part's option hides an edge, and the lower part's shows it in front.
  [[nodiscard]] Choice choice_of(OptionId option) const override {
    const bool hides = option < graph_.edge_count();
    const auto edge = static_cast<EdgeId>(option % graph_.edge_count());
    return {cube_of(edge), (hides ? roles_.hidden : roles_.front)[slot_of(edge)]};
  }

 private:
  const PairGraph& graph_;
  Roles roles_;
  Goal goal_;
  SelectionProblem problem_;
  std::size_t open_cubes_;
};

}  // namespace

std::unique_ptr<Space> make_pair_space(const PairGraph& graph, Goal goal, const Budget& budget,
                                       const WeightsListener& listen) {
  return std::make_unique<PairSpace>(graph, goal, budget, listen);
}

}  // namespace insanity

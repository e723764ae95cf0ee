#include "engines/walker.hpp"

#include <array>
#include <cmath>

#include "puzzle/factor_pair.hpp"
#include "support/random.hpp"

namespace insanity {
namespace {

class Walker : public Decider {
 public:
  Walker(const PairGraph& graph, std::uint64_t seed)
      : graph_(graph), random_(seed), ends_(graph.color_count()) {
    for (std::size_t cube = 0; cube < graph.cube_count(); ++cube) {
      Slot hidden = 0;
      while (hidden < 2 && !graph.edge(edge_id(cube, hidden)).dead()) ++hidden;
      axes_.push_back({static_cast<Slot>((hidden + 1) % 3), static_cast<Slot>((hidden + 2) % 3)});
      stuck_ = stuck_ || !live(cube, axes_.back());
      if (!stuck_) excess_ += show(cube, axes_.back(), 1);
    }
  }

  std::optional<Result> advance(Effort effort, const Budget& budget) override {
    constexpr Effort move_effort = 30;
    if (stuck_) return std::nullopt;
    budget.report("walking");
    for (Effort moves = 0; moves < effort / move_effort; ++moves) {
      if (excess_ == 0) return solved(Engine::automatic, build_tower(graph_, axes_));
      budget.check_rarely(moves);
      next_cube_ = next_cube_ + 1 < axes_.size() ? next_cube_ + 1 : 0;
      try_move(next_cube_);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool live(std::size_t cube, Axes axes) const {
    return !graph_.edge(edge_id(cube, axes[0])).dead() &&
           !graph_.edge(edge_id(cube, axes[1])).dead();
  }

  /// Adds a cube's ends (`change` 1) or takes them away (-1), and returns the change in excess.
  int show(std::size_t cube, Axes axes, int change) {
    int excess = 0;
    for (const unsigned axis : {0, 1}) {
      const Edge& edge = graph_.edge(edge_id(cube, axes[axis]));
      for (const Color color : {edge.a, edge.b}) {
        const int before = std::exchange(ends_[color][axis], ends_[color][axis] + change);
        excess += std::max(before, before + change) > 2 ? change : 0;
      }
    }
    return excess;
  }

  void try_move(std::size_t cube) {
    constexpr std::array<Axes, 6> all_axes{{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}};
    constexpr double temperature = 0.11;
    static const double uphill = std::exp(-1 / temperature);
    const Axes axes = all_axes[random_.below(all_axes.size())];
    if (axes == axes_[cube] || !live(cube, axes)) return;
    int change = show(cube, axes_[cube], -1);
    change += show(cube, axes, 1);
    if (change <= 0 || (change == 1 && random_.unit() < uphill)) {
      axes_[cube] = axes;
      excess_ += change;
    } else {
      show(cube, axes, -1);
      show(cube, axes_[cube], 1);
    }
  }

  const PairGraph& graph_;
  Random random_;
  FactorPair axes_;
  /// For each color and axis.
  std::vector<std::array<int, 2>> ends_;
  /// The ends beyond two, over all colors and axes.
  std::int64_t excess_ = 0;
  /// Whether some cube has two dead edges.
  bool stuck_ = false;
  std::size_t next_cube_ = 0;
};

}  // namespace

std::unique_ptr<Decider> make_walker(const PairGraph& graph, std::uint64_t seed) {
  return std::make_unique<Walker>(graph, seed);
}

}  // namespace insanity

#include <algorithm>
#include <list>
#include <map>

#include "engines/backtracker.hpp"
#include "insanity/analysis.hpp"
#include "insanity/error.hpp"
#include "presolve/presolve.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/symmetry.hpp"
#include "puzzle/verifier.hpp"
#include "search/pair_explorer.hpp"

namespace insanity {
namespace {

/// Returns false to stop.
using Visitor = std::function<bool(const Tower&)>;

/// Counts up in binary, and returns false when that wraps round to zero.
bool increment(std::vector<bool>& bits) {
  for (auto bit : bits) {
    bit = !bit;
    if (bit) return true;
  }
  return false;
}

/// One part's factor pairs, found as they are asked for, and again after the last.
class PairWheel {
 public:
  PairWheel(const Part& part, bool remember, const Budget& budget)
      : part_(part),
        graph_(std::get<PairGraph>(part.pieces)),
        explorer_({graph_, hidden_bounds_for(graph_, Goal::every), budget}, Goal::every),
        remember_(remember) {
    explorer_.add(explorer_.root());
    if (!reach(0, budget)) throw CheckError("a part of a solved puzzle has no factor pair");
  }

  /// Moves to the next pair. Returns false if that is the first one again.
  bool turn(const Budget& budget) {
    if (remember_) {
      ++at_;
    } else {
      pairs_.erase(pairs_.begin());
    }
    if (reach(at_, budget)) return true;
    at_ = 0;
    return false;
  }

  [[nodiscard]] bool exchangeable() const { return axes_differ(graph_, pairs_[at_]); }

  void copy_into(FactorPair& whole, bool exchanged) const {
    for (std::size_t own = 0; own < part_.cubes.size(); ++own) {
      const Axes axes = pairs_[at_][own];
      whole[part_.cubes[own]] = exchanged ? Axes{axes[1], axes[0]} : axes;
    }
  }

 private:
  bool reach(std::size_t index, const Budget& budget) {
    for (; pairs_.size() <= index && !explorer_.idle(); budget.check())
      explorer_.step(pairs_, budget);
    return index < pairs_.size();
  }

  const Part& part_;
  const PairGraph& graph_;
  PairExplorer explorer_;
  bool remember_;
  std::vector<FactorPair> pairs_;
  std::size_t at_ = 0;
};

/// The ways to direct one factor that look different, other than by reversing all of it.
class Directions {
 public:
  Directions(const PairGraph& graph, const FactorPair& factors, std::size_t axis)
      : factor_(direct_factor(graph, factors, axis)), bit_of_(factors.size(), fixed) {
    std::map<std::uint32_t, std::size_t> visible;
    for (std::size_t cube = 0; cube < factors.size(); ++cube) {
      if (graph.edge(edge_id(cube, factors[cube][axis])).loop()) continue;
      const std::size_t rank =
          visible.emplace(factor_.components[cube], visible.size()).first->second;
      if (rank > 0) bit_of_[cube] = rank - 1;
    }
    reversed_.resize(std::max<std::size_t>(visible.size(), 1) - 1);
  }

  bool next() { return increment(reversed_); }
  [[nodiscard]] const std::vector<bool>& reversed() const { return reversed_; }

  [[nodiscard]] std::vector<std::uint8_t> near_faces() const {
    std::vector<std::uint8_t> faces = factor_.near_faces;
    for (std::size_t cube = 0; cube < faces.size(); ++cube) {
      if (bit_of_[cube] != fixed && reversed_[bit_of_[cube]]) faces[cube] ^= 1;
    }
    return faces;
  }

 private:
  static constexpr std::size_t fixed = SIZE_MAX;

  DirectedFactor factor_;
  std::vector<std::size_t> bit_of_;
  std::vector<bool> reversed_;
};

bool visit_directions(const PairGraph& graph, const FactorPair& factors, const Visitor& visit) {
  Directions front(graph, factors, 0);
  Directions left(graph, factors, 1);
  // If both axes show the same edges, exchanging their directions just turns the tower.
  const bool ordered = axes_differ(graph, factors);
  do {
    do {
      if (!ordered && left.reversed() < front.reversed()) continue;
      if (!visit(tower_showing(front.near_faces(), left.near_faces()))) return false;
    } while (left.next());
  } while (front.next());
  return true;
}

/// Each part may have its axes exchanged, but exchanging all of them just turns the tower.
bool visit_exchanges(const PairGraph& graph, const std::list<PairWheel>& wheels,
                     const Visitor& visit) {
  const auto exchangeable = std::ranges::count_if(wheels, &PairWheel::exchangeable);
  std::vector<bool> exchanged(std::max<std::ptrdiff_t>(exchangeable, 1) - 1);
  FactorPair factors(graph.cube_count());
  do {
    std::size_t bit = 0;
    for (const PairWheel& wheel : wheels) {
      const bool has_bit = wheel.exchangeable() && bit < exchanged.size();
      wheel.copy_into(factors, has_bit && exchanged[bit]);
      bit += has_bit ? 1 : 0;
    }
    if (!visit_directions(graph, factors, visit)) return false;
  } while (increment(exchanged));
  return true;
}

void visit_cube_looks(const Puzzle& puzzle, const Visitor& visit, const Budget& budget) {
  const PairGraph graph(puzzle);
  const Presolved presolved = presolve(puzzle, budget);
  // The largest part goes round only once, so its pairs need not be kept.
  std::list<PairWheel> wheels;
  for (const Part& part : presolved.parts)
    wheels.emplace_back(part, &part != &presolved.parts.back(), budget);
  while (visit_exchanges(graph, wheels, visit) &&
         std::ranges::any_of(wheels, [&](PairWheel& wheel) { return wheel.turn(budget); })) {
  }
}

void visit_prism_looks(const Puzzle& puzzle, const Visitor& visit, const Budget& budget) {
  std::vector<std::size_t> order;
  for (const Part& part : presolve(puzzle, budget).parts)
    order.insert(order.end(), part.cubes.begin(), part.cubes.end());
  const Puzzle reordered = select_cubes(puzzle, order);
  PartialTower partial(reordered);
  // The first prism stands still, so only the symmetries that keep its look give repeats.
  std::vector<Rotation> symmetries = tower_symmetries(puzzle.shape());
  std::erase_if(symmetries, [&](Rotation turn) {
    return look_of(reordered, {0}, turn) != look_of(reordered, {0});
  });
  Tower tower(order.size());
  for (std::size_t nodes = 0; partial.step(); budget.check_rarely(++nodes)) {
    if (!partial.complete()) continue;
    const std::vector<Color> look = look_of(reordered, partial.rotations());
    const auto precedes = [&](Rotation turn) {
      return look_of(reordered, partial.rotations(), turn) < look;
    };
    if (std::ranges::any_of(symmetries, precedes)) continue;
    for (std::size_t place = 0; place < order.size(); ++place)
      tower[order[place]] = partial.rotations()[place];
    if (!visit(tower)) return;
  }
}

}  // namespace

Result for_each_look(const Puzzle& puzzle, const Visitor& visit, const SolveOptions& options,
                     const Limits& limits) {
  if (options.shard) throw InputError("the towers of one shard cannot be listed");
  // The engines find a first tower of puzzles that are far beyond a search for all.
  Result result = solve(puzzle, options, limits);
  if (result.status != Status::solved || !visit(result.tower)) return result;
  const Budget budget(limits);
  std::vector<Color> first = least_look(puzzle, result.tower);
  const Visitor visit_others = [&](const Tower& tower) {
    budget.check();
    require_valid(puzzle, tower);
    if (first.empty() || least_look(puzzle, tower) != first) return visit(tower);
    first.clear();
    return true;
  };
  try {
    (puzzle.shape().is_cube() ? visit_cube_looks : visit_prism_looks)(puzzle, visit_others, budget);
  } catch (const Stopped&) {
    return {.reason = budget.stop_reason() + ", so there may be more towers",
            .engine = result.engine};
  }
  return result;
}

}  // namespace insanity

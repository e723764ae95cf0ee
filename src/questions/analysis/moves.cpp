#include <algorithm>
#include <bit>
#include <utility>

#include "insanity/error.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/rules.hpp"
#include "puzzle/symmetry.hpp"
#include "puzzle/verifier.hpp"
#include "questions/analysis/looks.hpp"
#include "questions/analysis/turns.hpp"
#include "search/presolve/presolve.hpp"
#include "solve/auto_engine.hpp"
#include "solve/engines/backtracker.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

/// For each rotation, what it costs to get there.
using Costs = std::vector<std::size_t>;

/// Told of each tower that is nearer than all before it.
using Keeper = std::function<void(const Tower&)>;

class NearestTower {
 public:
  NearestTower(const Puzzle& puzzle, const Costs& costs, Keeper keeper)
      : puzzle_(puzzle), costs_(costs), partial_(puzzle), keeper_(std::move(keeper)) {}

  void search_from(const Tower& first, const Budget& budget) {
    constexpr std::size_t small = 64;  // Beyond this, the search nearby never finishes.
    consider(first);
    if (fewest_ == 0 || (puzzle_.cube_count() <= small && search_nearby())) return;
    const Visitor visit = [&](const Tower& tower) {
      budget.check();
      consider(tower);
      return fewest_ > 0;
    };
    visit_looks(puzzle_, visit, budget);
  }

 private:
  /// Tries all towers that have this one's look.
  void consider(const Tower& tower) {
    const std::size_t sides = puzzle_.shape().side_count();
    for (const Rotation symmetry : tower_symmetries(puzzle_.shape())) {
      const std::vector<Color> look = look_of(puzzle_, tower, symmetry);
      Tower nearest;
      std::size_t turns = 0;
      for (std::size_t cube = 0; cube < tower.size() && turns < fewest_; ++cube) {
        turns += cost(nearest.emplace_back(
            nearest_showing(cube, std::span(look).subspan(sides * cube, sides))));
      }
      keep(nearest, turns);
    }
  }

  /// Branch and bound, for puzzles that are small but have too many looks to list.
  /// Tells whether it finished within its allowance of nodes.
  bool search_nearby(std::size_t turns = 0) {
    if (turns >= fewest_) return true;
    if (partial_.complete()) keep(partial_.rotations(), turns);
    for (RotationSet rest = partial_.fitting(); rest != 0; rest &= rest - 1) {
      const auto rotation = static_cast<Rotation>(std::countr_zero(rest));
      if (nodes_left_ == 0) return false;
      --nodes_left_;
      partial_.push(rotation);
      const bool finished = search_nearby(turns + cost(rotation));
      partial_.pop();
      if (!finished) return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t cost(Rotation rotation) const { return costs_[rotation]; }
  [[nodiscard]] Rotation rotations() const { return static_cast<Rotation>(costs_.size()); }

  void keep(const Tower& tower, std::size_t turns) {
    if (turns < fewest_) keeper_(tower);
    fewest_ = std::min(turns, fewest_);
  }

  [[nodiscard]] Rotation nearest_showing(std::size_t cube, std::span<const Color> sides) const {
    Rotation nearest = 0;
    std::size_t least = SIZE_MAX;
    for (Rotation rotation = 0; rotation < rotations(); ++rotation) {
      std::size_t side = 0;
      while (side < sides.size() && puzzle_.color_at(cube, rotation, side) == sides[side]) ++side;
      if (side < sides.size() || cost(rotation) >= least) continue;
      nearest = rotation;
      least = cost(rotation);
    }
    return nearest;
  }

  const Puzzle& puzzle_;
  const Costs& costs_;
  PartialTower partial_;
  Keeper keeper_;
  std::size_t fewest_ = SIZE_MAX;
  std::size_t nodes_left_ = 1'000'000;  // Some tens of milliseconds.
};

/// A puzzle whose first cubes can stand in just the ways that the part's do in a tower. The pairs
/// that must stay hidden get a color of their own, of which a solid cube comes last.
Puzzle part_alone(const PairGraph& whole, const Part& part) {
  const auto& graph = std::get<PairGraph>(part.pieces);
  const auto dead = static_cast<Color>(graph.color_count());
  std::vector<Color> faces;
  for (EdgeId id = 0; id < graph.edge_count(); ++id) {
    const auto written = [&](EdgeId own) {
      return whole.edge(edge_id(part.cubes[cube_of(own)], slot_of(own)));
    };
    // The presolve may have hidden one of two equal pairs, though the other one would do.
    Edge edge{.a = dead, .b = dead};
    for (const EdgeId twin : {sibling(id, 2), sibling(id, 1), id}) {
      if (graph.edge(twin).dead() || written(twin) != written(id)) continue;
      edge = graph.edge(twin);
      if (written(twin).a != written(id).a) std::swap(edge.a, edge.b);
    }
    faces.insert(faces.end(), {edge.a, edge.b});
  }
  faces.resize(faces.size() + Shape::cube().face_count(), dead);
  return named_by_numbers(std::move(faces), dead + 1, Shape::cube());
}

/// The turns of independent parts add up. `tower` stays a tower throughout, so a part that time
/// does not suffice for keeps its rotations.
void bring_nearer(Tower& tower, const Puzzle& puzzle, const Costs& costs,
                  const std::vector<Part>& parts, const Budget& budget) {
  if (parts.size() <= 1) {
    NearestTower(puzzle, costs, [&](const Tower& nearer) {
      tower = nearer;
    }).search_from(Tower(tower), budget);
    return;
  }
  const auto whole = puzzle.shape().is_cube() ? std::optional(PairGraph(puzzle)) : std::nullopt;
  for (const Part& part : parts) {
    const Puzzle alone = whole ? part_alone(*whole, part) : select_cubes(puzzle, part.cubes);
    const Finding first = decide_by_auto(alone, 0, budget);
    ensure(first.status == Status::solved, "each part of a solved puzzle has a tower");
    NearestTower(alone, costs, [&](const Tower& nearer) {
      for (std::size_t own = 0; own < part.cubes.size(); ++own)
        tower[part.cubes[own]] = nearer[own];
    }).search_from(first.tower, budget);
  }
}

Moves cheapest_moves(const Puzzle& puzzle, std::size_t flip_cost, const Limits& limits) {
  refuse_rules(puzzle, "the search for moves");
  Costs costs(puzzle.shape().rotation_count());
  for (Rotation rotation = 0; std::size_t& cost : costs) {
    for (const Turn& turn : way_to(puzzle.shape(), 0, rotation++))
      cost += turn.flips ? flip_cost : 1;
  }
  const Budget budget(limits);
  Moves moves;
  try {
    const std::vector<Part> parts = presolve(puzzle, budget).parts;
    Finding first = decide_by_auto(puzzle, 0, budget);
    moves = {.status = first.status, .tower = std::move(first.tower)};
    if (moves.status == Status::unsolvable) return moves;
    bring_nearer(moves.tower, puzzle, costs, parts, budget);
    moves.fewest = true;
  } catch (const Stopped&) {
    if (moves.status == Status::unknown) return moves;
  }
  require_valid(puzzle, moves.tower);
  moves.turns = way_to(puzzle.shape(), moves.tower);
  return moves;
}

}  // namespace

Moves fewest_moves(const Puzzle& puzzle, const Limits& limits) {
  return cheapest_moves(puzzle, 1, limits);
}

Moves fewest_flips(const Puzzle& prisms, const Limits& limits) {
  if (prisms.shape().is_cube())
    throw InputError(mention("fewest_flips") + " needs prisms, and these are cubes");
  // More than all spins together.
  return cheapest_moves(prisms, prisms.cube_count() * prisms.shape().side_count(), limits);
}

}  // namespace insanity

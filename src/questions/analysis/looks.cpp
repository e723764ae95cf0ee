#include "questions/analysis/looks.hpp"

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <ranges>

#include "insanity/analysis.hpp"
#include "insanity/error.hpp"
#include "puzzle/side_occupancy.hpp"
#include "puzzle/symmetry.hpp"
#include "puzzle/verifier.hpp"
#include "search/pairs/pair_explorer.hpp"
#include "solve/engines/search_engine.hpp"

namespace insanity {
namespace {

/// Counts up in binary, and returns false when that wraps round to zero.
bool increment(std::vector<bool>& bits) {
  for (auto bit : bits) {
    bit = !bit;
    if (bit) return true;
  }
  return false;
}

/// One part's leaves, found as they are asked for, and again after the last.
class Wheel {
 public:
  Wheel(const Part& part, bool remember, const Budget& budget)
      : part_(part),
        space_(choose_space(part, Goal::every, budget)),
        walk_(std::in_place, *space_, 0, budget),
        remember_(remember) {
    if (!reach(0, budget)) throw CheckError("a part of a solved puzzle has no tower");
  }

  /// Moves to the next leaf. Returns false if that is the first one again.
  bool turn(const Budget& budget) {
    if (remember_) {
      ++at_;
    } else {
      leaves_.pop_front();
    }
    if (reach(at_, budget)) return true;
    at_ = 0;
    return false;
  }

  [[nodiscard]] const Part& part() const { return part_; }
  [[nodiscard]] const Space& space() const { return *space_; }
  [[nodiscard]] const Selection& leaf() const { return leaves_[at_]; }

 private:
  bool reach(std::size_t index, const Budget& budget) {
    // Turns grow while leaves are rare, so that the threads need not be started too often.
    for (Effort turn = millisecond_effort / 10; leaves_.size() <= index && walk_; budget.check()) {
      walk_->advance(turn, budget, [&](const Selection& leaf) {
        leaves_.push_back(leaf);
        return false;
      });
      turn = std::min(2 * turn, 50 * millisecond_effort);
      if (walk_->exhausted()) walk_.reset();
    }
    return index < leaves_.size();
  }

  const Part& part_;
  std::unique_ptr<Space> space_;
  std::optional<Walk> walk_;
  bool remember_;
  std::deque<Selection> leaves_;
  std::size_t at_ = 0;
};

/// The ways to direct one factor that look different. Without rules, reversing all of it just
/// turns the tower.
class Directions {
 public:
  Directions(const PairGraph& graph, const FactorPair& factors, std::size_t axis)
      : factor_(direct_factor(graph, factors, axis)), bit_of_(factors.size(), fixed) {
    const std::size_t still = graph.ruled() ? 0 : 1;
    std::map<std::uint32_t, std::size_t> visible;
    for (std::size_t cube = 0; cube < factors.size(); ++cube) {
      const std::uint32_t component = factor_.components[cube];
      if (graph.edge(edge_id(cube, factors[cube][axis])).loop() || factor_.ways[component] < 2)
        continue;
      const std::size_t rank = visible.emplace(component, visible.size()).first->second;
      if (rank >= still) bit_of_[cube] = rank - still;
    }
    reversed_.resize(std::max(visible.size(), still) - still);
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
  const bool ordered = graph.ruled() || axes_differ(graph, factors);
  do {
    do {
      if (!ordered && left.reversed() < front.reversed()) continue;
      if (!visit(tower_showing(graph, front.near_faces(), left.near_faces()))) return false;
    } while (left.next());
  } while (front.next());
  return true;
}

/// Each part without rules may have its axes exchanged. If there are no rules at all, exchanging
/// all of them just turns the tower.
bool visit_exchanges(const PairGraph& graph, const std::list<Wheel>& wheels, const Visitor& visit) {
  FactorPair factors(graph.cube_count());
  std::vector<const Part*> exchangeable;
  for (const Wheel& wheel : wheels) {
    const FactorPair own = factor_pair_of(wheel.leaf());
    for (std::size_t at = 0; const std::size_t cube : wheel.part().cubes) factors[cube] = own[at++];
    const auto& part = std::get<PairGraph>(wheel.part().pieces);
    if (!part.ruled() && axes_differ(part, own)) exchangeable.push_back(&wheel.part());
  }
  if (!graph.ruled() && !exchangeable.empty()) exchangeable.pop_back();
  std::vector<bool> exchanged(exchangeable.size());
  do {
    FactorPair turned = factors;
    for (std::size_t at = 0; at < exchanged.size(); ++at) {
      for (const std::size_t cube : exchangeable[at]->cubes) {
        if (exchanged[at]) std::ranges::reverse(turned[cube]);
      }
    }
    if (!visit_directions(graph, turned, visit)) return false;
  } while (increment(exchanged));
  return true;
}

/// Whether a symmetry gives the tower an earlier look. The parts that change fastest count most, so
/// that repeats do not come in long runs.
bool precedes(const Puzzle& prisms, const std::list<Wheel>& wheels, const Tower& tower,
              Rotation symmetry) {
  for (const Wheel& wheel : wheels) {
    for (const std::size_t prism : wheel.part().cubes) {
      for (std::size_t side = 0; side < prisms.shape().side_count(); ++side) {
        const Color now = prisms.color_at(prism, tower[prism], side);
        const Color then =
            prisms.color_at(prism, tower[prism], prisms.shape().face_at(symmetry, side));
        if (then != now) return then < now;
      }
    }
  }
  return false;
}

/// The towers that one leaf of each part of prisms stands for. Each part is turned as a whole, to
/// give its anchor each of its looks. The last part stands still, and so only the symmetries that
/// keep its anchor's look give repeats. Under rules, the parts that have some stand still instead.
bool visit_turnings(const Puzzle& prisms, const std::list<Wheel>& wheels, const Visitor& visit,
                    const Budget& budget) {
  const auto anchor_of = [](const Wheel& wheel) {
    return wheel.part().cubes[wheel.space().traits().anchor];
  };
  const RotationSet repeating =
      prisms.ruled() ? 0 : lookalikes(prisms, anchor_of(wheels.back()), 0);
  std::vector<RotationSet> turns_left(wheels.size() - (prisms.ruled() ? 0 : 1));
  Tower tower(prisms.cube_count());
  for (std::size_t changed = wheels.size(); changed > 0; budget.check()) {
    for (std::size_t at = 0; const Wheel& wheel : wheels | std::views::take(changed)) {
      const bool still = at == turns_left.size();
      if (!still && turns_left[at] == 0)
        turns_left[at] = std::get<Puzzle>(wheel.part().pieces).ruled()
                             ? 1
                             : distinct_rotations(prisms, anchor_of(wheel));
      const auto turn = static_cast<Rotation>(still ? 0 : std::countr_zero(turns_left[at++]));
      for (std::size_t own = 0; const Rotation rotation : wheel.space().tower_of(wheel.leaf()))
        tower[wheel.part().cubes[own++]] = turned(prisms.shape(), rotation, turn);
    }
    bool repeats = false;
    for (RotationSet rest = repeating & ~1U; rest != 0 && !repeats; rest &= rest - 1) {
      repeats = precedes(prisms, wheels, tower, static_cast<Rotation>(std::countr_zero(rest)));
    }
    if (!repeats && !visit(tower)) return false;
    const auto next = std::ranges::find_if(
        turns_left, [](RotationSet& turns) { return (turns &= turns - 1) != 0; });
    changed = next == turns_left.end() ? 0 : next - turns_left.begin() + 1;
  }
  return true;
}

}  // namespace

void visit_looks(const Puzzle& puzzle, const Visitor& visit, const Budget& budget) {
  const auto graph =
      has_pair_graph(puzzle.shape()) ? std::optional<PairGraph>(puzzle) : std::nullopt;
  const Presolved presolved = presolve(puzzle, budget);
  // The largest part goes round only once, so its leaves need not be kept.
  std::list<Wheel> wheels;
  for (const Part& part : presolved.parts)
    wheels.emplace_back(part, &part != &presolved.parts.back(), budget);
  do {
    budget.check();
  } while ((graph ? visit_exchanges(*graph, wheels, visit)
                  : visit_turnings(puzzle, wheels, visit, budget)) &&
           std::ranges::any_of(wheels, [&](Wheel& wheel) { return wheel.turn(budget); }));
}

Result for_each_look(const Puzzle& puzzle, const Visitor& visit, const SolveOptions& options,
                     const Limits& limits) {
  if (options.shard) throw InputError("the towers of one shard cannot be listed");
  if (options.checkpoint) throw InputError(mention("checkpoint") + " cannot keep a list of towers");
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
    visit_looks(puzzle, visit_others, budget);
  } catch (const Stopped&) {
    return budget.stopped(result.engine, ", so there may be more towers");
  }
  return result;
}

}  // namespace insanity

#include "questions/mend/optimizer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "puzzle/connections.hpp"
#include "puzzle/pieces.hpp"
#include "questions/mend/bounder.hpp"
#include "questions/mend/budget_formula.hpp"
#include "sat/linked_solver.hpp"
#include "solve/auto_engine.hpp"
#include "solve/engines/local_search.hpp"
#include "support/invariant.hpp"
#include "support/parallel.hpp"

namespace insanity::mend {
namespace {

/// Below this, annealing and the search do better than beliefs.
constexpr std::size_t least_near_miss_cubes = 100;
/// A SAT solver is asked once the other methods have had some time, and only where it has a chance.
constexpr Effort least_sat_effort = 5 * millisecond_effort;
constexpr std::size_t most_sat_pieces = 100;
constexpr int most_sat_cost = 10;

/// The search in pieces that share no color with the others. Costs and bounds add up over those.
class PartSearch {
 public:
  PartSearch(const Puzzle& whole, Remedy remedy, std::vector<std::size_t> pieces,
             std::uint64_t seed, const Budget& budget)
      : pieces_(std::move(pieces)),
        puzzle_(select_cubes(whole, pieces_)),
        annealer_(Placements(puzzle_, remedy), seed),
        placements_(annealer_.placements()),
        bounder_(placements_, budget),
        solver_(make_auto_decider(puzzle_, seed)),
        seed_(seed) {}
  PartSearch(const PartSearch&) = delete;
  PartSearch& operator=(const PartSearch&) = delete;
  ~PartSearch() = default;

  [[nodiscard]] int cost() const { return annealer_.least_cost(); }
  [[nodiscard]] int bound() const { return bounder_.bound(); }

  /// Each side works toward what the other had at the start, so threads change nothing.
  void advance(Effort effort, const Budget& budget) {
    const int least = bound();
    const int most = cost();
    std::vector<Layout> found;
    race(2, effort > millisecond_effort ? budget : budget.share(1),
         [&](std::size_t side, const Budget& share) {
           side == 0 ? annealer_.anneal(effort, least, share) : reason(effort, most, found, share);
           return false;
         });
    for (const Layout& layout : found) annealer_.offer(layout, budget);
    ensure(bound() <= cost(), "no layout costs less than the bound");
  }

  /// Writes its best into the whole puzzle's layout, and returns its bound.
  int add_to(Layout& layout) const {
    for (std::size_t own = 0; own < pieces_.size(); ++own)
      layout[pieces_[own]] = annealer_.best()[own];
    return bound();
  }

 private:
  /// Whether the cost is 0 is the usual question, and `auto` answers that far sooner.
  void reason(Effort effort, int goal, std::vector<Layout>& found, const Budget& budget) {
    if (bound() > 0) solver_.reset();
    if (solver_) {
      effort /= 2;
      if (const auto finding = solver_->advance(effort, budget)) {
        solver_.reset();
        if (finding->status == Status::unsolvable) bounder_.raise_to(1);
        if (finding->status == Status::solved) {
          found.push_back(placements_.layout_of(finding->tower));
          return;
        }
      }
    }
    // A typo puts at most one face beyond the bound of counting.
    const bool near = 100 * static_cast<std::size_t>(bound()) <= pieces_.size();
    if (!std::exchange(tried_near_miss_, true) && near && puzzle_.shape().is_cube() &&
        pieces_.size() >= least_near_miss_cubes) {
      if (const auto rotations = find_near_miss(puzzle_, seed_, budget))
        found.push_back(placements_.layout_of(*rotations));
    }
    if (auto layout = bounder_.advance(effort, goal, budget)) {
      found.push_back(std::move(*layout));
    } else if (!placements_.may_leave_out() && bound() > 0 && bound() < goal &&
               effort >= least_sat_effort && pieces_.size() <= most_sat_pieces &&
               bound() <= most_sat_cost) {
      ask_sat(effort, found, budget);
    }
  }

  /// Whether some layout costs just the bound.
  void ask_sat(Effort effort, std::vector<Layout>& found, const Budget& budget) {
    constexpr Effort conflict_effort = 15'000;
    const BudgetFormula formula(placements_, bound());
    if (std::exchange(sat_cost_, bound()) != bound())
      sat_.emplace(formula, SatBackend::cadical, seed_, budget);
    const sat::Answer answer = sat_ ? sat_->solve(budget, effort / conflict_effort) : sat::Answer();
    if (answer.verdict == sat::Verdict::unsatisfiable) bounder_.raise_to(bound() + 1);
    if (answer.verdict == sat::Verdict::satisfiable)
      found.push_back(formula.read_layout(answer.model));
  }

  std::vector<std::size_t> pieces_;
  Puzzle puzzle_;
  LocalSearch annealer_;
  const Placements& placements_;
  Bounder bounder_;
  std::unique_ptr<Decider> solver_;
  std::optional<sat::LinkedSolver> sat_;
  /// The cost that it was asked about.
  int sat_cost_ = -1;
  std::uint64_t seed_;
  bool tried_near_miss_ = false;
};

void report(const Puzzle& puzzle, Remedy remedy, std::size_t bound, std::size_t cost,
            const Budget& budget) {
  const std::size_t pieces = puzzle.cube_count();
  budget.report(remedy == Remedy::leave_out
                    ? fmt::format("the tallest tower has {} to {} {}s",
                                  pieces - std::min(cost, pieces), pieces - bound,
                                  piece_name(puzzle))
                    : fmt::format("{} to {} faces must be repainted", bound, cost));
}

}  // namespace

Best optimize(const Puzzle& puzzle, Remedy remedy, std::uint64_t seed, const Budget& budget) {
  const Budget quiet = budget.muted();
  Layout layout(puzzle.cube_count());
  std::size_t least_cost = 0;
  std::list<PartSearch> open;
  try {
    // A small part is mostly settled in its first turn, before the next takes any memory.
    constexpr Effort first_turn = millisecond_effort / 10;
    constexpr Effort longest_turn = 1000 * millisecond_effort;
    const auto settle = [&](PartSearch& part, Effort effort) {
      if (part.cost() > part.bound()) part.advance(effort, quiet);
      if (part.cost() > part.bound()) return false;
      least_cost += part.add_to(layout);
      return true;
    };
    for (auto& pieces : connected_cubes(colors_by_cube(puzzle), puzzle.color_count(), budget)) {
      if (settle(open.emplace_back(puzzle, remedy, std::move(pieces), seed, budget), first_turn))
        open.pop_back();
      budget.check();
    }
    for (Effort turn = first_turn; !open.empty();
         turn = std::min(turn + (turn / 4), longest_turn)) {
      std::size_t bound = least_cost;
      std::size_t cost = least_cost;
      for (auto part = open.begin(); part != open.end();) {
        const bool settled = settle(*part, turn);
        bound += part->bound();
        cost += part->cost();
        part = settled ? open.erase(part) : std::next(part);
      }
      report(puzzle, remedy, bound, cost, budget);
    }
  } catch (const Stopped&) {
    for (const PartSearch& part : open) least_cost += part.add_to(layout);
  }
  return {.stack = Placements(puzzle, remedy).stack_of(layout), .bound = least_cost};
}

}  // namespace insanity::mend

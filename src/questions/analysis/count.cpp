#include <gmpxx.h>

#include <bit>

#include "insanity/analysis.hpp"
#include "puzzle/side_occupancy.hpp"
#include "puzzle/symmetry.hpp"
#include "search/pairs/pair_explorer.hpp"
#include "solve/auto_engine.hpp"
#include "solve/engines/search_engine.hpp"

namespace insanity {
namespace {

/// Multiplies halves, since a running product of a million numbers takes quadratic time.
mpz_class product(std::span<const mpz_class> numbers) {
  if (numbers.size() < 2) return numbers.empty() ? 1 : numbers.front();
  return product(numbers.first(numbers.size() / 2)) * product(numbers.subspan(numbers.size() / 2));
}

struct Tally {
  mpz_class arrangements = 0;
  mpz_class ordered_pairs = 0;
};

/// How many choices of two edges of a cube show the same colors on each axis as this one.
unsigned alike_choices(const PairGraph& graph, std::size_t cube, Axes axes) {
  const auto edge = [&](unsigned slot) { return graph.edge(edge_id(cube, slot)); };
  unsigned count = 0;
  for (unsigned first = 0; first < 3; ++first) {
    for (const unsigned second : {(first + 1) % 3, (first + 2) % 3}) {
      count += edge(first) == edge(axes[0]) && edge(second) == edge(axes[1]) ? 1 : 0;
    }
  }
  return count;
}

/// The search gives one factor pair for all that differ by equal edges or by exchanging the axes.
/// Under rules it tells the axes apart. Each component that can be reversed doubles the directions.
void add_factor_pair(const PairGraph& whole, const Part& part, const FactorPair& factors,
                     Tally& tally) {
  const auto& graph = std::get<PairGraph>(part.pieces);
  mpz_class pairs = 1;
  for (std::size_t own = 0; own < factors.size(); ++own) {
    const unsigned alike = alike_choices(whole, part.cubes[own], factors[own]);
    if (alike > 1) pairs *= alike;
  }
  if (!graph.ruled() && axes_differ(graph, factors)) pairs *= 2;
  tally.ordered_pairs += pairs;
  for (const std::size_t axis : {0, 1})
    pairs <<=
        static_cast<mp_bitcnt_t>(std::ranges::count(direct_factor(graph, factors, axis).ways, 2));
  tally.arrangements += pairs;
}

/// The arrangements that each leaf of the rotations stands for. Turning a prism just permutes its
/// faces, so all of its rotations have as many lookalikes. Without rules, the anchor may take any
/// of its looks.
mpz_class arrangements_per_leaf(const Puzzle& prisms, std::size_t anchor) {
  std::vector<mpz_class> factors;
  for (std::size_t prism = 0; prism < prisms.cube_count(); ++prism) {
    const bool still = prism == anchor && !prisms.ruled();
    factors.emplace_back(
        std::popcount(still ? allowed_rotations(prisms, prism) : lookalikes(prisms, prism, 0)));
  }
  return product(factors);
}

Tally count_part(const PairGraph& whole, const Part& part, const Budget& budget) {
  const auto space = choose_space(part, Goal::every, budget);
  const auto* prisms = std::get_if<Puzzle>(&part.pieces);
  Tally tally;
  Walk(*space, 0, budget).advance(unlimited_effort, budget, [&](const Selection& leaf) {
    if (prisms == nullptr) add_factor_pair(whole, part, factor_pair_of(leaf), tally);
    if (prisms != nullptr) ++tally.arrangements;
    return false;
  });
  if (prisms != nullptr)
    tally.arrangements *= arrangements_per_leaf(*prisms, space->traits().anchor);
  return tally;
}

Tally count_solvable(const Puzzle& puzzle, const Budget& budget) {
  const auto whole = has_pair_graph(puzzle.shape()) ? PairGraph(puzzle) : PairGraph({}, 0);
  std::vector<mpz_class> arrangements;
  std::vector<mpz_class> ordered_pairs;
  for (const Part& part : presolve(puzzle, budget).parts) {
    budget.check();
    const Tally tally = count_part(whole, part, budget);
    arrangements.push_back(tally.arrangements);
    ordered_pairs.push_back(tally.ordered_pairs);
  }
  return {.arrangements = product(arrangements), .ordered_pairs = product(ordered_pairs)};
}

}  // namespace

std::optional<Counts> count(const Puzzle& puzzle, const Limits& limits) {
  const Budget budget(limits);
  try {
    // One unsolvable part makes the count 0, however long the others would take.
    const bool solvable = decide_by_auto(puzzle, 0, budget).status == Status::solved;
    const Tally tally = solvable ? count_solvable(puzzle, budget) : Tally();
    if (puzzle.ruled())
      return Counts{tally.arrangements.get_str(), tally.arrangements.get_str(), std::nullopt};
    return Counts{
        .arrangements = tally.arrangements.get_str(),
        .towers = mpz_class(tally.arrangements / tower_symmetries(puzzle.shape()).size()).get_str(),
        .factor_pairs = puzzle.shape().is_cube()
                            ? std::optional(mpz_class(tally.ordered_pairs / 2).get_str())
                            : std::nullopt};
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace insanity

#include "insanity/analysis.hpp"

#include <algorithm>

#include "puzzle/factor_pair.hpp"
#include "puzzle/rules.hpp"
#include "puzzle/verifier.hpp"
#include "search/pairs/selection_problem.hpp"
#include "support/names.hpp"

namespace insanity {
namespace {

void list_pairs(GraphMethod& method, const Budget& budget) {
  constexpr std::size_t most_pairs = 10'000;
  const auto& factors = method.factors;
  for (std::size_t first = 0; first < factors.size(); ++first) {
    for (std::size_t second = first + 1; second < factors.size(); ++second) {
      if (!std::ranges::equal(factors[first], factors[second], std::not_equal_to())) continue;
      if (method.pairs.size() == most_pairs) return;
      method.pairs.push_back({first, second});
    }
    if (!method.pairs.empty()) budget.check();
  }
  method.all_pairs = method.all_factors;
}

}  // namespace

GraphMethod work_graph_method(const Puzzle& puzzle, std::size_t most_factors,
                              const Limits& limits) {
  refuse_rules(puzzle, "the graph method");
  require_cubes(puzzle.shape(), "the graph method");
  // Their pairs are compared, so the time is quadratic.
  require_within("most_factors", most_factors, 1, 20'000);
  GraphMethod method{.result = solve(puzzle, {}, limits)};
  const Budget budget(limits);
  const PairGraph graph(puzzle);
  try {
    method.all_factors =
        list_factors(graph, most_factors, 2000 * millisecond_effort, method.factors, budget) &&
        method.factors.size() <= most_factors;
  } catch (const Stopped&) {
    method.all_factors = false;
  }
  method.factors.resize(std::min(method.factors.size(), most_factors));
  if (method.result.status == Status::solved) {
    const FactorPair shown = factors_of(method.result.tower);
    for (const std::size_t axis : {0, 1}) {
      std::ranges::transform(shown, method.factors.emplace_back(shown.size()).begin(),
                             [&](Axes axes) { return axes[axis]; });
    }
  }
  std::ranges::sort(method.factors, [](const Selection& a, const Selection& b) {
    const auto [first, second] = std::ranges::mismatch(a, b);
    return first != a.end() && *first < *second;
  });
  method.factors.erase(std::ranges::unique(method.factors).begin(), method.factors.end());
  try {
    list_pairs(method, budget);
  } catch (const Stopped&) {
    method.all_pairs = false;
  }
  if (method.pairs.empty()) return method;
  FactorPair first(puzzle.cube_count());
  for (std::size_t cube = 0; cube < first.size(); ++cube) {
    first[cube] = {method.factors[method.pairs[0][0]][cube],
                   method.factors[method.pairs[0][1]][cube]};
  }
  method.result = {.status = Status::solved, .tower = build_tower(graph, first)};
  require_valid(puzzle, method.result.tower);
  return method;
}

}  // namespace insanity

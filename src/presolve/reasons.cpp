#include "presolve/reasons.hpp"

#include <fmt/format.h>

#include "presolve/connections.hpp"
#include "presolve/counting.hpp"
#include "presolve/matching.hpp"
#include "puzzle/pieces.hpp"
#include "search/selection_problem.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

std::optional<std::string> reason_in_factors(const Puzzle& puzzle, const Budget& budget) {
  if (!puzzle.shape().is_cube() || puzzle.cube_count() > SelectionProblem::few_open_cubes)
    return std::nullopt;
  const PairGraph graph(puzzle);
  const auto explorer = SelectionProblem(graph, factor_demands(graph), budget).explore();
  explorer->add(explorer->root());
  std::vector<Selection> factors;
  for (Effort spent = 0; !explorer->idle() && spent < millisecond_effort && factors.size() < 100;) {
    spent += explorer->step(factors, budget);
  }
  if (factors.empty()) {
    if (!explorer->idle()) return std::nullopt;
    return "no factor exists: every way to take one pair of opposite faces from each cube uses "
           "some color more than twice";
  }
  const std::string count = count_of(factors.size(), "factor");
  return fmt::format(
      "no two factors are disjoint: there {} {}{}, and a tower needs two that share no pair of "
      "faces",
      factors.size() == 1 ? "is" : "are", explorer->idle() ? "" : "at least ", count);
}

}  // namespace

std::string describe_crowding(std::span<const std::size_t> cubes, std::string_view noun) {
  return fmt::format("{} have only {} between them, and each side needs {}", list_of(cubes, noun),
                     count_of(cubes.size() - 1, "color"), cubes.size());
}

std::optional<std::string> refute_by_matching(const Puzzle& puzzle, const Budget& budget) {
  const Groups choices = colors_by_cube(puzzle);
  const ColorMatching matching(choices, puzzle.color_count(), budget);
  if (matching.crowded_cubes().empty()) return std::nullopt;
  return describe_crowding(matching.crowded_cubes(), piece_name(puzzle));
}

std::string simplest_reason(const Puzzle& puzzle, std::string proved, const Budget& budget) {
  try {
    if (auto reason = refute_by_counting(puzzle)) return *reason;
    if (auto reason = refute_by_matching(puzzle, budget)) return *reason;
    if (auto reason = reason_in_factors(puzzle, budget))
      return fmt::format("{} ({})", *reason, proved);
  } catch (const Stopped&) {
    return proved;
  }
  return proved;
}

}  // namespace insanity

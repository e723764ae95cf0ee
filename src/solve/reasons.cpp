#include "solve/steps.hpp"

#include <fmt/format.h>

#include "puzzle/matching.hpp"
#include "search/pairs/selection_problem.hpp"
#include "search/presolve/presolve.hpp"
#include "support/text.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

std::optional<std::string> reason_in_factors(const Puzzle& puzzle, const Budget& budget) {
  if (!puzzle.shape().is_cube() || puzzle.ruled() || puzzle.cube_count() > tuning::few_open_cubes)
    return std::nullopt;
  constexpr std::size_t enough = 99;  // More would tell a reader nothing new.
  std::vector<Selection> factors;
  const bool all = list_factors(PairGraph(puzzle), enough, millisecond_effort, factors, budget);
  if (factors.empty()) {
    if (!all) return std::nullopt;
    return "no factor exists: not even two opposite sides can be filled without a repeat, since "
           "every way to take one pair of opposite faces from each cube uses "
           "some color more than twice";
  }
  const std::string count = count_of(factors.size(), "factor");
  return fmt::format(
      "no two factors are disjoint: there {} {}{} (a factor is a way to fill two opposite sides "
      "without a repeat), and a tower needs two that share no pair of "
      "faces",
      factors.size() == 1 ? "is" : "are", all ? "" : "at least ", count);
}

}  // namespace

Result explained(Finding finding, const Puzzle& puzzle, bool presolved, const Budget& budget) {
  std::optional<std::string> in_factors;
  try {
    if (finding.status == Status::unsolvable && !presolved) {
      std::optional<Refutation> simpler = refute_by_counting(puzzle, budget);
      if (!simpler) simpler = refute_by_matching(puzzle, budget);
      if (simpler) finding.refutation = std::move(*simpler);
    }
    const auto& cause = finding.refutation.cause;
    if (std::holds_alternative<CompleteSearch>(cause) ||
        std::holds_alternative<ForcedConflict>(cause))
      in_factors = reason_in_factors(puzzle, budget);
  } catch (const Stopped&) {
    in_factors.reset();
  }
  Result result = result_of(std::move(finding), puzzle);
  if (in_factors) result.reason = fmt::format("{} ({})", *in_factors, result.reason);
  return result;
}

}  // namespace insanity

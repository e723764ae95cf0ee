#include "solve/steps.hpp"

#include <fmt/format.h>

#include "puzzle/matching.hpp"
#include "search/pairs/selection_problem.hpp"
#include "search/presolve/presolve.hpp"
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
    return "no factor exists, so not even two opposite sides can be filled without a repeat. "
           "Every way to take one pair of opposite faces from each cube uses some color more than "
           "twice";
  }
  return fmt::format(
      "a tower needs two factors that share no pair of faces, and there are no such two. A factor "
      "is a way to fill two opposite sides without a repeat, and these cubes have {}{}",
      all ? "" : "at least ", factors.size());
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
  if (in_factors)
    result.reason = fmt::format("{}. This is known because {}", *in_factors, result.reason);
  return result;
}

}  // namespace insanity

#include "puzzle/finding.hpp"

#include "puzzle/verifier.hpp"

namespace insanity {

Result result_of(Finding finding, const Puzzle& puzzle) {
  Result result{
      .status = finding.status, .tower = std::move(finding.tower), .engine = finding.engine};
  if (result.status == Status::solved) require_valid(puzzle, result.tower);
  if (result.status == Status::unsolvable) {
    result.reason = describe(finding.refutation, puzzle);
    result.evidence = evidence_of(finding.refutation);
  }
  return result;
}

}  // namespace insanity

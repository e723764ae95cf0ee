#pragma once

#include <deque>
#include <vector>

#include "puzzle/finding.hpp"
#include "support/budget.hpp"
#include "support/effort.hpp"
#include "support/random.hpp"

namespace insanity {

using CubeList = std::vector<std::size_t>;

/// Answers questions about sets of a puzzle's cubes. The puzzle and the budget must outlive it.
class SubsetOracle {
 public:
  SubsetOracle(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget)
      : puzzle_(puzzle), budget_(budget), random_(seed) {}

  /// With a verified tower, in the order of `cubes`; or `unknown` if the effort does not suffice.
  [[nodiscard]] Finding decide(const CubeList& cubes, Effort effort = unlimited_effort);

  /// Drops cubes from an obstacle, the earlier ones first, until none can be dropped. The list is
  /// an obstacle at every moment, also if the budget runs out.
  void shrink(CubeList& obstacle);

  /// Adds to a tower those of the `candidates` that it quickly finds room for, and returns the
  /// rest.
  [[nodiscard]] CubeList left_over(CubeList cubes, const Tower& tower, const CubeList& candidates);

  Random& random() { return random_; }
  [[nodiscard]] std::size_t questions() const { return questions_; }

 private:
  const Puzzle& puzzle_;
  const Budget& budget_;
  Random random_;
  std::size_t questions_ = 0;
  /// The last few that `shrink` left, each ascending. They answer many hard questions at once.
  std::deque<CubeList> obstacles_;
};

}  // namespace insanity

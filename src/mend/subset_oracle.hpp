#pragma once

#include <deque>
#include <vector>

#include "puzzle/finding.hpp"
#include "support/budget.hpp"
#include "support/effort.hpp"
#include "support/random.hpp"

namespace insanity {

using CubeList = std::vector<std::size_t>;

/// What most questions take. Those that need more are put off.
constexpr Effort brief_effort(std::size_t cubes) {
  constexpr Effort effort_per_cube = 200'000;
  return millisecond_effort + (effort_per_cube * static_cast<Effort>(cubes));
}

/// Answers questions about sets of a puzzle's cubes. The puzzle and the budget must outlive it.
class SubsetOracle {
 public:
  SubsetOracle(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget)
      : puzzle_(puzzle), budget_(budget), random_(seed) {}

  /// With a verified tower, in the order of `cubes`; or `unknown` if the effort does not suffice.
  [[nodiscard]] Finding decide(const CubeList& cubes, Effort effort = unlimited_effort);

  /// Drops the cubes that the obstacle's refutation does not need, without search, and puts first
  /// those that matter least.
  void narrow(CubeList& obstacle);

  /// Drops cubes from an obstacle, the earlier ones first, until none can be dropped. The list is
  /// an obstacle at every moment, also if the budget runs out. Returns false, short of that, once
  /// more questions than `most_put_off` have been too hard.
  bool shrink(CubeList& obstacle, std::size_t most_put_off = SIZE_MAX);

  /// Adds to a tower those of the `candidates` that it quickly finds room for, and returns the
  /// rest.
  [[nodiscard]] CubeList left_over(CubeList cubes, const Tower& tower, const CubeList& candidates);

  Random& random() { return random_; }
  [[nodiscard]] std::size_t questions() const { return questions_; }

 private:
  /// Tells whether the cubes that the refutation names are a smaller obstacle, and if so takes
  /// them.
  bool keep_named(CubeList& obstacle, const Refutation& refutation);

  const Puzzle& puzzle_;
  const Budget& budget_;
  Random random_;
  std::size_t questions_ = 0;
  /// The last few that `shrink` left, each ascending. They answer many hard questions at once.
  std::deque<CubeList> obstacles_;
};

}  // namespace insanity

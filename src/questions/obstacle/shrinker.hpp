#pragma once

#include <set>
#include "insanity/analysis.hpp"
#include "questions/obstacle/component.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace insanity::obstacle {

/// An obstacle on its way to a minimal one.
struct Candidate {
  /// Those that are to be dropped first come first.
  CubeList cubes;
  /// The cubes without which the others have a tower, and some of those towers.
  std::set<std::size_t> needed{};
  std::vector<Stack> witnesses{};
  /// A round tries to drop one chunk of cubes after another. None has begun yet.
  std::size_t chunk = SIZE_MAX;
  std::size_t next = SIZE_MAX;
  Effort patience = 1;
  /// How many questions about single cubes were too hard for now.
  std::size_t put_off = 0;

  [[nodiscard]] std::size_t open() const { return cubes.size() - needed.size(); }
};

/// Makes obstacles smaller by dropping cubes. The puzzle and the budget must outlive it.
class Shrinker {
 public:
  Shrinker(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget)
      : puzzle_(puzzle), budget_(budget), random_(seed) {}

  /// Drops the cubes that the obstacle's weights can spare, and puts first those that weigh least.
  void narrow(CubeList& obstacle);

  /// Asks one question about a candidate with open cubes. With none left it is minimal, and sorted.
  void step(Candidate& candidate);

  [[nodiscard]] Effort spent() const { return spent_; }

 private:
  void find_needed(Candidate& candidate, const Tower& tower, Effort effort);

  const Puzzle& puzzle_;
  const Budget& budget_;
  Random random_;
  Effort spent_ = 0;
};

/// Gives `best` the whole puzzle's status and, if that has no tower, a first obstacle. Where there
/// is a small one, that is nearly always a set of few pieces, found in nearly linear time.
void find_first(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget, Obstacle& best);

}  // namespace insanity::obstacle

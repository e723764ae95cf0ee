#pragma once

#include <optional>
#include "insanity/puzzle.hpp"
#include "puzzle/placements.hpp"
#include "support/budget.hpp"

namespace insanity::mend {

struct Best {
  Stack stack;
  /// No layout costs less.
  std::size_t bound = 0;
};

/// Lowers the cost and raises the bound until they meet or the budget runs out.
Best optimize(const Puzzle& puzzle, Remedy remedy, std::uint64_t seed, const Budget& budget);

/// For cubes that are a few typos away from a tower that beliefs would find: rotations that are
/// right nearly everywhere. Annealing never finds those, as they sit in a narrow well.
std::optional<Tower> find_near_miss(const Puzzle& cubes, std::uint64_t seed, const Budget& budget);

}  // namespace insanity::mend

#pragma once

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

}  // namespace insanity::mend

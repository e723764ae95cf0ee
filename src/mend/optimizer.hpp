#pragma once

#include "mend/placements.hpp"
#include "support/budget.hpp"

namespace insanity::mend {

struct Best {
  Layout layout;
  /// No layout costs less.
  std::size_t bound = 0;
};

/// Lowers the cost and raises the bound until they meet or the budget runs out.
Best optimize(const Placements& placements, std::uint64_t seed, const Budget& budget);

}  // namespace insanity::mend

#pragma once

#include <optional>

#include "app/bench/summary.hpp"

namespace insanity::bench {

struct Trend {
  /// For each added cube.
  Factor growth;
  /// The fewest and the most cubes of the runs that were fitted.
  std::array<std::uint64_t, 2> sizes{};
  std::size_t runs = 0;
  /// How many of those did not decide.
  std::size_t censored = 0;
  /// Whether even the largest size may be mostly start-up, so that there is no interval.
  bool shallow = false;
};

/// Of one engine in one series. Nothing unless two sizes have a known median.
std::optional<Trend> trend_of(const Group& runs, Measure measure);

}  // namespace insanity::bench

#pragma once

#include "search/space.hpp"

namespace insanity {

/// What a walk has left to do, in terms that mean the same to any other walk of those pieces.
/// Invariant: if the pieces (or the shard) have a tower, some tower lies in one of the regions.
struct Remainder {
  /// Each region, as the pieces in which it differs from the one before. Before the first, every
  /// piece has all rotations.
  std::vector<std::vector<Choice>> regions{};
  /// As `Walk::partition` gave it.
  std::uint64_t partition = 0;

  // These three bear only on the progress that is shown, and on how the time is spent.
  double done = 0;
  /// The first so many regions are scraps of subtrees that were begun.
  std::size_t scraps = 0;
  bool started_over = false;
};

}  // namespace insanity

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/bench/summary.hpp"

// Comparing like with like.
namespace insanity::bench {

using EnginePair = std::pair<std::string, std::string>;

/// Two engines' times, paired by puzzle.
struct Pairing {
  /// Those that both ran.
  std::size_t puzzles = 0;
  /// Those on which the first is known to be faster, and slower.
  std::size_t wins = 0;
  std::size_t losses = 0;
  /// Those that are not in the mean, since one engine or both did not decide.
  std::size_t undecided = 0;
  /// Further ones, which `--give-up` skipped for either engine.
  std::size_t skipped = 0;
  /// The geometric mean of the second's time over the first's.
  std::optional<Factor> speedup{};
  /// The same over all that either decided, with a time-out at its limit. It is a lower bound if
  /// the first decided them all, and an upper one if the second did.
  std::optional<double> least_speedup{};
  std::optional<double> most_speedup{};
};

/// An engine's several runs on one puzzle count as their median.
Pairing pair_up(const Group& runs, const EnginePair& engines);

/// The runs on the puzzles for which every engine has one.
Group on_common_puzzles(const Group& runs);

/// A sentence for each way in which the engines' runs are not alike.
std::vector<std::string> differences_among(const Group& runs);

}  // namespace insanity::bench

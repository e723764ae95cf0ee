#include "questions/mend/optimizer.hpp"

#include <algorithm>
#include <utility>

#include "solve/engines/beliefs.hpp"
#include "solve/engines/loose_split.hpp"

namespace insanity::mend {

std::optional<Tower> find_near_miss(const Puzzle& cubes, std::uint64_t seed, const Budget& budget) {
  // About the share of the colors that so few typos touch.
  const double tolerance = std::min(20 / static_cast<double>(cubes.cube_count()), 0.02);
  constexpr int checks = 12;
  constexpr int sweeps_per_check = 4;
  const PairGraph graph(cubes);
  const DegreeBounds bounds = hidden_edge_bounds(graph);
  Beliefs beliefs(graph, bounds, tolerance);
  Random random(seed);
  beliefs.restart(random, 0.01F);
  std::uint64_t last = 0;
  for (int check = 0; check < checks; ++check) {
    for (int sweep = 0; sweep < sweeps_per_check; ++sweep) beliefs.sweep(1, budget);
    const LooseGuess guess(graph, beliefs);
    const bool settled =
        std::exchange(last, guess.fingerprint()) == guess.fingerprint() || check + 1 == checks;
    if (!settled || !guess.within_reach()) continue;
    const std::optional<FactorPair> axes = guess.split(budget);
    return axes ? std::optional(build_tower(graph, *axes)) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace insanity::mend

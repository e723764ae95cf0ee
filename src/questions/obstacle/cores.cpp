#include "questions/obstacle/cores.hpp"

#include <algorithm>
#include <numeric>

#include "puzzle/pieces.hpp"
#include "questions/mend/relaxation.hpp"

namespace insanity::obstacle {
namespace {

/// Sorts the cubes by their weight with some noise, so that tries differ, and tells whether the
/// weights refute them.
bool sort_by_weight(const Puzzle& puzzle, std::vector<std::size_t>& cubes, Random& random,
                    const Budget& budget) {
  const Puzzle subset = select_cubes(puzzle, cubes);
  const Placements placements(subset, Remedy::repaint);
  const std::vector allowed(cubes.size(), (OptionSet{1} << placements.options()) - 1);
  mend::Relaxation relaxation(placements);
  bool refuted = relaxation.bound(allowed, budget) > 0;
  for (const float softness : {0.3F, 0.2F, 0.12F, 0.07F}) {
    constexpr int rounds = 40;
    budget.check();
    relaxation.improve(allowed, rounds, softness, budget);
    refuted = refuted || relaxation.bound(allowed, budget) > 0;
  }
  std::vector<std::pair<double, std::size_t>> weighed;
  weighed.reserve(cubes.size());
  for (const std::size_t cube : cubes) {
    budget.check_rarely(weighed.size());
    weighed.emplace_back(static_cast<double>(relaxation.lightest(weighed.size(), allowed.front())) *
                             (1 + random.unit()),
                         cube);
  }
  std::ranges::sort(weighed);
  std::ranges::transform(weighed, cubes.begin(), [](const auto& entry) { return entry.second; });
  return refuted;
}

}  // namespace

std::vector<std::size_t> cubes_named_by(const Refutation& refutation) {
  if (const auto* hall = std::get_if<HallSet>(&refutation.cause)) return hall->cubes;
  if (const auto* common = std::get_if<CommonColor>(&refutation.cause)) return common->cubes;
  return refutation.part;
}

std::vector<std::size_t> weighted_core(const Puzzle& puzzle, Random& random, const Budget& budget) {
  std::vector<std::size_t> cubes(puzzle.cube_count());
  std::iota(cubes.begin(), cubes.end(), 0);
  if (!sort_by_weight(puzzle, cubes, random, budget)) return cubes;
  // In small steps, since each drop changes which cubes matter.
  constexpr std::size_t steps_to_nothing = 16;
  for (std::size_t dropped = 1 + (cubes.size() / steps_to_nothing); dropped > 0;) {
    std::vector<std::size_t> rest(cubes.begin() + static_cast<std::ptrdiff_t>(dropped),
                                  cubes.end());
    const bool refuted = !rest.empty() && sort_by_weight(puzzle, rest, random, budget);
    if (refuted) cubes = std::move(rest);
    dropped = refuted ? std::min(dropped, 1 + (cubes.size() / steps_to_nothing)) : dropped / 2;
  }
  return cubes;
}

}  // namespace insanity::obstacle

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "insanity/mend.hpp"
#include "puzzle/rules.hpp"
#include "puzzle/side_occupancy.hpp"
#include "puzzle/verifier.hpp"
#include "questions/mend/optimizer.hpp"
#include "solve/auto_engine.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

/// Keeps the pieces that repeat no color, and then adds any other that fits.
Stack without_repeats(const Puzzle& puzzle, const Stack& wanted) {
  SideOccupancy sides(puzzle);
  std::vector<std::optional<Rotation>> kept(puzzle.cube_count());
  const auto try_to_keep = [&](std::size_t cube, RotationSet rotations) {
    rotations &= sides.fitting(cube);
    if (kept[cube] || rotations == 0) return;
    sides.toggle(cube, kept[cube].emplace(static_cast<Rotation>(std::countr_zero(rotations))));
  };
  for (std::size_t place = 0; place < wanted.cubes.size(); ++place)
    try_to_keep(wanted.cubes[place], RotationSet{1} << wanted.rotations[place]);
  Stack stack;
  for (std::size_t cube = 0; cube < kept.size(); ++cube) {
    try_to_keep(cube, ~RotationSet{0});
    if (const std::optional<Rotation> rotation = kept[cube]) {
      stack.cubes.push_back(cube);
      stack.rotations.push_back(*rotation);
    }
  }
  return stack;
}

Tallest tallest_of_any(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget) {
  const mend::Best best = mend::optimize(puzzle, Remedy::leave_out, seed, budget);
  return {.stack = without_repeats(puzzle, best.stack),
          .upper_bound = std::min(puzzle.cube_count() - best.bound, puzzle.color_count())};
}

/// A start of a tower is a tower, so the height can be bisected. Starts that are too hard for now
/// are stepped around, first below and then above, and get more effort in the next round.
Tallest tallest_in_order(const Puzzle& puzzle, const Budget& budget) {
  Tallest best{.stack = {.cubes = {0}, .rotations = {0}},
               .upper_bound = std::min(puzzle.cube_count(), puzzle.color_count())};
  const Budget quiet = budget.muted();
  const auto try_height = [&](std::size_t height, Effort patience) {
    budget.report(fmt::format("the tallest start has {} to {} {}s", best.height(), best.upper_bound,
                              piece_name(puzzle)));
    std::vector<std::size_t> cubes(height);
    std::iota(cubes.begin(), cubes.end(), 0);
    Finding finding = decide_subset(puzzle, cubes, quiet, patience * brief_effort(height));
    if (finding.status == Status::solved)
      best.stack = {.cubes = std::move(cubes), .rotations = std::move(finding.tower)};
    if (finding.status == Status::unsolvable) best.upper_bound = height - 1;
    return finding.status;
  };
  try {
    for (Effort patience = 1; !best.optimal(); patience = std::min<Effort>(2 * patience, 1 << 16)) {
      if (try_height(best.upper_bound, patience) == Status::solved) break;
      for (std::size_t below = best.upper_bound;
           best.height() < std::min(below, best.upper_bound);) {
        const std::size_t middle = std::midpoint(std::min(below, best.upper_bound), best.height());
        if (try_height(middle, patience) == Status::unknown) below = middle - 1;
      }
      for (std::size_t above = best.height() + 1;
           std::max(above, best.height()) < best.upper_bound;) {
        const std::size_t middle = std::midpoint(best.upper_bound, std::max(above, best.height()));
        if (try_height(middle, patience) == Status::unknown) above = middle;
      }
    }
  } catch (const Stopped&) {
    return best;
  }
  return best;
}

}  // namespace

Tallest find_tallest(const Puzzle& puzzle, const TallestOptions& options, const Limits& limits) {
  refuse_rules(puzzle, "the tallest tower");
  const Budget budget(limits);
  Tallest best = options.in_order ? tallest_in_order(puzzle, budget)
                                  : tallest_of_any(puzzle, options.seed, budget);
  require_valid(puzzle, best.stack);
  ensure(best.height() <= best.upper_bound, "no tower is taller than the bound");
  return best;
}

}  // namespace insanity

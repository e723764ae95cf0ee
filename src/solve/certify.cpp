#include "solve/steps.hpp"

#include <algorithm>

#include "proof/prove/prover.hpp"
#include "solve/auto_engine.hpp"
#include "solve/engines/search_engine.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

using namespace proof;

/// Counting, as root steps. Where the sides need more faces than can show, equal weights tell.
void count_faces(const Puzzle& puzzle, Script& root) {
  root.view(1);
  root.weigh(std::vector<std::int64_t>(puzzle.color_count(), 1));
}

Presolved presolve_into(const Puzzle& puzzle, Script& root, const Budget& budget) {
  // Two rules clash on one side, which only the finest view can see.
  if (refute_by_rules(puzzle)) root.view(puzzle.shape().side_count());
  count_faces(puzzle, root);
  return presolve(puzzle, budget, [&](std::span<const std::int64_t> weights) {
    root.weigh(weights);
    count_faces(puzzle, root);
  });
}

std::optional<Tower> record_search(const Puzzle& puzzle, const Part& part, Script& root,
                                   const Order& order, const Budget& budget) {
  count_faces(puzzle, root);
  const auto space = choose_space(
      part, Goal::proof, budget,
      [&](std::span<const std::int64_t> own) { root.weigh(weights_in(puzzle, part, own)); });
  // The search takes its bounds from what is left now.
  const std::size_t groups = space->traits().view;
  root.view(groups);
  if (groups > 1) root.weigh(std::vector<std::int64_t>(groups * puzzle.color_count(), 1));
  const Subject subject{part, *space};
  return write_certificate(puzzle, root, &subject, order, budget);
}

}  // namespace

std::optional<Tower> certify(const Puzzle& puzzle, std::vector<std::size_t> part, std::ostream* out,
                             const Budget& budget) {
  Script root;
  Presolved presolved = presolve_into(puzzle, root, budget);
  if (presolved.refutation) return write_certificate(puzzle, root, nullptr, {.out = out}, budget);
  std::vector<Part>& parts = presolved.parts;
  if (puzzle.ruled() || (parts.size() > 1 && part.empty())) {
    // Under rules, either search may be the only one that ends.
    Finding finding = decide_by_auto(puzzle, 0, budget, unlimited_effort, nullptr,
                                     puzzle.ruled() ? Methods{"sat"} : Methods{});
    if (finding.status == Status::solved) return std::move(finding.tower);
    if (puzzle.ruled() && finding.engine != search_engine_for(puzzle.shape()))
      return record_search(puzzle, as_one_part(puzzle, finding.engine), root, {.out = out}, budget);
    part = std::move(finding.refutation.part);
  }
  const auto own = std::ranges::find_if(parts, [&](const Part& other) {
    return part.empty() || std::ranges::binary_search(part, other.cubes.front());
  });
  if (parts.size() > 1) root.set(Step::keep, part);
  const auto found = record_search(puzzle, *own, root, {.out = out}, budget);
  if (!found) return std::nullopt;
  ensure(parts.size() == 1, "a part that was refuted has no tower");
  Tower tower(puzzle.cube_count());
  for (std::size_t place = 0; place < tower.size(); ++place)
    tower[own->cubes[place]] = (*found)[place];
  return tower;
}

std::optional<Tower> certify_shard(const Puzzle& puzzle, const Part& whole, Shard shard,
                                   std::ostream* out, std::uint64_t& partition,
                                   const Budget& budget) {
  Script root;
  return record_search(puzzle, whole, root, {.out = out, .shard = shard, .partition = &partition},
                       budget);
}

}  // namespace insanity

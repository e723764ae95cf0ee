#include "solve/certify.hpp"

#include <algorithm>
#include <numeric>

#include "prove/prover.hpp"
#include "solve/auto_engine.hpp"
#include "solve/portfolio.hpp"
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
  count_faces(puzzle, root);
  return presolve(puzzle, budget, [&](std::span<const std::int64_t> weights) {
    root.weigh(weights);
    count_faces(puzzle, root);
  });
}

}  // namespace

std::optional<Tower> certify(const Puzzle& puzzle, std::vector<std::size_t> part, std::ostream* out,
                             const Budget& budget) {
  Script root;
  Presolved presolved = presolve_into(puzzle, root, budget);
  if (presolved.refutation) return write_certificate(puzzle, root, nullptr, {.out = out}, budget);
  std::vector<Part>& parts = presolved.parts;
  if (parts.size() > 1 && part.empty()) {
    Finding finding = decide_in_slices(*make_auto_decider(puzzle, 0), budget);
    if (finding.status == Status::solved) return std::move(finding.tower);
    part = std::move(finding.refutation.part);
  }
  const auto own = std::ranges::find_if(parts, [&](const Part& other) {
    return part.empty() || std::ranges::binary_search(part, other.cubes.front());
  });
  if (parts.size() > 1) root.set(Step::keep, part);
  count_faces(puzzle, root);
  if (const auto* prisms = std::get_if<Puzzle>(&own->pieces);
      prisms != nullptr && has_pair_graph(puzzle.shape()))
    own->pieces = PairGraph(*prisms);
  const auto subject = has_pair_graph(puzzle.shape())
                           ? make_cube_subject(puzzle, *own, root, budget)
                           : make_prism_subject(*own, root);
  const auto found = write_certificate(puzzle, root, subject.get(), {.out = out}, budget);
  if (!found) return std::nullopt;
  ensure(parts.size() == 1, "a part that was refuted has no tower");
  Tower tower(puzzle.cube_count());
  for (std::size_t place = 0; place < tower.size(); ++place)
    tower[own->cubes[place]] = (*found)[place];
  return tower;
}

std::optional<Tower> certify_shard(const Puzzle& puzzle, Shard shard, std::ostream* out,
                                   std::uint64_t& partition, const Budget& budget) {
  Script root;
  count_faces(puzzle, root);
  Part whole{.cubes = std::vector<std::size_t>(puzzle.cube_count()), .pieces = PairGraph(puzzle)};
  std::iota(whole.cubes.begin(), whole.cubes.end(), 0);
  const auto subject = make_cube_subject(puzzle, whole, root, budget);
  return write_certificate(puzzle, root, subject.get(),
                           {.out = out, .shard = shard, .partition = &partition}, budget);
}

}  // namespace insanity

#include "questions/obstacle/shrinker.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <ranges>

#include "questions/obstacle/component.hpp"
#include "search/presolve/presolve.hpp"
#include "solve/auto_engine.hpp"
#include "support/tuning.hpp"

namespace insanity::obstacle {
namespace {

/// A color offers only its first pieces to a patch, so that a very common one costs no more.
constexpr int most_offered = 48;

/// They need not be an obstacle without the others.
CubeList cubes_named_by(const Refutation& refutation) {
  if (const auto* hall = std::get_if<HallSet>(&refutation.cause)) return hall->cubes;
  if (const auto* common = std::get_if<CommonColor>(&refutation.cause)) return common->cubes;
  return refutation.part;
}

/// Those whose colors are on the most faces come first, since they are the likeliest to clash.
CubeList by_crowding(const Puzzle& puzzle) {
  const auto counts = puzzle.face_counts();
  std::vector<std::size_t> crowding(puzzle.cube_count());
  for (std::size_t cube = 0; cube < crowding.size(); ++cube) {
    for (const Color color : puzzle.faces(cube)) crowding[cube] += counts[color];
  }
  CubeList cubes(crowding.size());
  std::iota(cubes.begin(), cubes.end(), 0);
  std::ranges::stable_sort(cubes, std::greater(), [&](std::size_t cube) { return crowding[cube]; });
  return cubes;
}

/// Some pieces around a seed. It grows by the piece with the most faces in its colors. A small
/// obstacle has few colors, so a patch that touches one soon takes in all of it.
class Patch {
 public:
  explicit Patch(const Component& whole)
      : whole_(whole),
        loads_(whole.placements, whole.cubes.size()),
        shared_(whole.cubes.size()),
        color_seen_(whole.painted.size()) {}

  /// Starts anew, and gives its pieces in the order in which it took them.
  const CubeList& grow(Piece seed, std::size_t size) {
    for (; !pieces_.empty(); pieces_.pop_back()) loads_.lift(pieces_.back());
    for (; !met_.empty(); met_.pop_back()) shared_[met_.back()] = 0;
    ++patches_;
    offers_ = {};
    for (offer(seed); !offers_.empty() && pieces_.size() < size;) {
      const Piece piece = met_[-offers_.top().second];
      offers_.pop();
      if (shared_[piece] > 0) take(piece);
    }
    return pieces_;
  }

  /// Whether each piece fitted as it came, which is so in most patches and saves a question.
  [[nodiscard]] bool stacked() const { return loads_.cost() == 0; }

 private:
  void offer(Piece piece) {
    if (shared_[piece] < 0) return;
    offers_.emplace(++shared_[piece], -std::ssize(met_));
    met_.push_back(piece);
  }

  void take(Piece piece) {
    pieces_.push_back(piece);
    shared_[piece] = -1;
    Option option = 0;
    while (option < whole_.placements.left_out() && loads_.price(piece, option) > 0) ++option;
    loads_.place(piece, option);
    for (const Color color : whole_.placements.faces(piece)) {
      if (std::exchange(color_seen_[color], patches_) == patches_) continue;
      for (const Piece other : whole_.painted[color] | std::views::take(most_offered)) offer(other);
    }
  }

  const Component& whole_;
  Loads loads_;
  CubeList pieces_;
  /// For each piece, its faces in the patch's colors, or -1 once it is taken.
  std::vector<int> shared_;
  /// The piece of each offer. An offer is its faces and its negated place here, so the oldest wins
  /// a tie.
  std::vector<Piece> met_;
  std::priority_queue<std::pair<int, std::ptrdiff_t>> offers_;
  /// Patches are counted, and mark their colors with their number.
  std::size_t patches_ = 0;
  std::vector<std::size_t> color_seen_;
};

/// Gives a patch that has no tower, if it finds one.
CubeList find_patch(const Puzzle& puzzle, std::size_t size, const Budget& budget) {
  const Component whole(puzzle, by_crowding(puzzle), budget);
  Patch patch(whole);
  std::vector<bool> covered(whole.cubes.size());
  const Effort most = tuning::patch_effort_per_piece * std::ssize(covered);
  Effort spent = 0;
  for (Piece seed = 0; seed < covered.size() && spent < most; ++seed) {
    if (covered[seed]) continue;
    budget.check();
    const CubeList& pieces = patch.grow(seed, size);
    CubeList cubes = whole.in_whole(pieces);
    if (!patch.stacked() &&
        decide_subset(puzzle, cubes, budget, brief_effort(size), &spent).status ==
            Status::unsolvable)
      return cubes;
    // The first pieces would grow much the same patch. After a question, more are passed over.
    for (const std::size_t piece : pieces | std::views::take(size / (patch.stacked() ? 8 : 4)))
      covered[piece] = true;
  }
  return {};
}

}  // namespace

void find_first(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget, Obstacle& best) {
  const std::size_t count = puzzle.cube_count();
  const Budget quiet = budget.muted();
  const auto decide = [&](Effort effort) {
    if (best.status != Status::unknown) return;
    const Finding finding = decide_by_auto(puzzle, seed, budget, effort);
    best.status = finding.status;
    if (best.status != Status::unsolvable) return;
    best.cubes.resize(count);
    std::iota(best.cubes.begin(), best.cubes.end(), 0);
    CubeList named =
        cubes_named_by(refute_by_common_color(puzzle, budget).value_or(finding.refutation));
    if (!named.empty() &&
        decide_subset(puzzle, named, quiet, brief_effort(count)).status == Status::unsolvable)
      best.cubes = std::move(named);
  };
  // A patch may save `auto` a long search and `auto` may save many patches, so they take turns.
  for (std::size_t size = tuning::first_patch; size <= std::min(tuning::last_patch, count / 4);
       size *= 4) {
    decide(size == tuning::first_patch ? 1 : brief_effort(count));
    if (best.status != Status::unknown && best.cubes.size() <= size) return;
    budget.report("looking for a small obstacle");
    if (CubeList patch = find_patch(puzzle, size, quiet); !patch.empty())
      best = {.status = Status::unsolvable, .cubes = std::move(patch)};
  }
  decide(unlimited_effort);
}

}  // namespace insanity::obstacle

#include "analysis/subset_oracle.hpp"

#include <algorithm>
#include <set>

#include "engines/auto_engine.hpp"
#include "engines/portfolio.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/verifier.hpp"

namespace insanity {
namespace {

/// The colors on the sides of a tower, to which cubes are added without turning the others.
class Sides {
 public:
  explicit Sides(const Puzzle& puzzle) : puzzle_(puzzle) {}

  void reset(const CubeList& cubes, const Tower& tower) {
    shown_.assign(puzzle_.color_count(), 0);
    for (std::size_t place = 0; place < cubes.size(); ++place) try_add(cubes[place], tower[place]);
  }

  bool try_add(std::size_t cube) {
    for (std::size_t rotation = 0; rotation < puzzle_.shape().rotation_count(); ++rotation) {
      if (try_add(cube, static_cast<Rotation>(rotation))) return true;
    }
    return false;
  }

 private:
  bool try_add(std::size_t cube, Rotation rotation) {
    const std::size_t sides = puzzle_.shape().side_count();
    for (std::size_t side = 0; side < sides; ++side) {
      if ((shown_[puzzle_.color_at(cube, rotation, side)] & (1U << side)) != 0) return false;
    }
    for (std::size_t side = 0; side < sides; ++side)
      shown_[puzzle_.color_at(cube, rotation, side)] |= 1U << side;
    return true;
  }

  const Puzzle& puzzle_;
  /// For each color, a bit for each side that shows it.
  std::vector<unsigned> shown_;
};

Effort brief_effort(std::size_t cubes) {
  return millisecond_effort + (200'000 * static_cast<Effort>(cubes));
}

}  // namespace

Result SubsetOracle::decide(const CubeList& cubes, Effort effort) {
  if (cubes.empty()) return {.status = Status::solved};
  ++questions_;
  CubeList sorted = cubes;
  std::ranges::sort(sorted);
  if (std::ranges::any_of(obstacles_, [&](const CubeList& known) {
        return std::ranges::includes(sorted, known);
      })) {
    return {.status = Status::unsolvable};
  }
  const Puzzle subset = select_cubes(puzzle_, cubes);
  // Starting threads takes longer than most small puzzles do.
  const Budget share = budget_.share(cubes.size() > 40 ? budget_.threads() : 1);
  Result result = decide_in_slices(*make_auto_decider(subset, 0), share, effort);
  if (result.status == Status::solved) require_valid(subset, result.tower);
  return result;
}

// Large chunks go first, and a hard question is put off: the set may be smaller when it comes
// again.
void SubsetOracle::shrink(CubeList& obstacle) {
  std::set<std::size_t> needed;
  std::size_t chunk = obstacle.size();
  for (Effort patience = 1; needed.size() < obstacle.size();) {
    if (chunk == 1) patience = std::min<Effort>(4 * patience, 1 << 16);
    chunk = std::max<std::size_t>(std::min(chunk, obstacle.size()) / 2, 1);
    for (std::size_t first = 0; first < obstacle.size(); first += chunk) {
      if (needed.contains(obstacle[first])) continue;
      CubeList rest = obstacle;
      rest.erase(rest.begin() + first, rest.begin() + std::min(first + chunk, rest.size()));
      const Status status = decide(rest, patience * brief_effort(rest.size())).status;
      if (status == Status::solved && chunk == 1) needed.insert(obstacle[first]);
      if (status != Status::unsolvable) continue;
      obstacle = std::move(rest);
      first -= chunk;
    }
  }
  std::ranges::sort(obstacle);
  if (std::ranges::find(obstacles_, obstacle) == obstacles_.end()) obstacles_.push_back(obstacle);
  if (obstacles_.size() > 32) obstacles_.pop_front();
}

CubeList SubsetOracle::left_over(CubeList cubes, const Tower& tower, const CubeList& candidates) {
  Sides sides(puzzle_);
  sides.reset(cubes, tower);
  CubeList rest;
  for (const std::size_t cube : candidates) {
    cubes.push_back(cube);
    if (sides.try_add(cube)) continue;
    const Result result = decide(cubes, brief_effort(cubes.size()));
    if (result.status == Status::solved) {
      sides.reset(cubes, result.tower);
    } else {
      rest.push_back(cube);
      cubes.pop_back();
    }
  }
  return rest;
}

}  // namespace insanity

#include "questions/obstacle/shrinker.hpp"

#include <algorithm>
#include <numeric>

#include "puzzle/pieces.hpp"
#include "questions/obstacle/cores.hpp"
#include "questions/obstacle/tower_walk.hpp"
#include "solve/auto_engine.hpp"
#include "support/invariant.hpp"
#include "support/tuning.hpp"

namespace insanity::obstacle {
namespace {

constexpr Effort narrowing_effort_per_cube = 100'000;

/// Large chunks go first, and a hard question is put off: the set may be smaller when it comes
/// again.
void go_to_open_chunk(Candidate& candidate) {
  auto& [cubes, needed, witnesses, chunk, next, patience, put_off] = candidate;
  while (next >= cubes.size() || needed.contains(cubes[next])) {
    if (next < cubes.size()) {
      next += chunk;
      continue;
    }
    if (chunk == 1) patience = std::min<Effort>(4 * patience, 1 << 16);
    chunk = std::max<std::size_t>(std::min(chunk, cubes.size()) / 2, 1);
    next = 0;
  }
}

}  // namespace

Finding Shrinker::decide(const CubeList& cubes, Effort patience) {
  if (cubes.empty()) return {.status = Status::solved};
  return decide_subset(puzzle_, cubes, budget_, patience * brief_effort(cubes.size()), &spent_);
}

bool Shrinker::keep_named(CubeList& obstacle, const Refutation& refutation) {
  CubeList named = cubes_named_by(refutation);
  for (std::size_t& cube : named) cube = obstacle[cube];
  if (named.empty() || named.size() == obstacle.size() ||
      decide(named, 1).status != Status::unsolvable)
    return false;
  obstacle = std::move(named);
  return true;
}

void Shrinker::cut_down(CubeList& obstacle) {
  // No tower has more cubes than there are colors.
  obstacle.resize(std::min(obstacle.size(), puzzle_.color_count() + 1));
  keep_named(obstacle, decide(obstacle, 1).refutation);
}

void Shrinker::narrow(CubeList& obstacle) {
  spent_ += narrowing_effort_per_cube * std::ssize(obstacle);
  CubeList core = weighted_core(select_cubes(puzzle_, obstacle), random_, budget_);
  for (std::size_t& cube : core) cube = obstacle[cube];
  obstacle = std::move(core);
}

/// Looks for towers that lack only one cube, which is then needed. It starts from one that lacks
/// the next cube, if that is given, and stops once so much effort has been in vain.
void Shrinker::find_needed(Candidate& candidate, const Tower& tower, Effort effort) {
  const CubeList& cubes = candidate.cubes;
  const Component component(puzzle_, cubes, budget_);
  std::vector<Role> roles;
  roles.reserve(cubes.size());
  for (const std::size_t cube : cubes)
    roles.push_back(candidate.needed.contains(cube) ? Role::chosen : Role::free);
  TowerWalk walk(component, roles, random_.next());
  if (!tower.empty()) {
    CubeList present(cubes.size());
    std::iota(present.begin(), present.end(), 0);
    present.erase(present.begin() + static_cast<std::ptrdiff_t>(candidate.next));
    walk.adopt(present, tower);
  }
  const auto moves = static_cast<std::size_t>(effort / tuning::question_effort_per_move);
  while (candidate.open() > 0 && walk.walk({moves, moves, 1}, budget_) &&
         walk.left_out().size() <= 1) {
    ensure(!walk.left_out().empty(), "an obstacle has no tower");
    candidate.needed.insert(cubes[walk.left_out().front()]);
    roles[walk.left_out().front()] = Role::chosen;
    if (candidate.witnesses.size() * cubes.size() < tuning::most_witnessed_cubes)
      candidate.witnesses.push_back(walk.stack());
  }
  spent_ += walk.spent();
}

void Shrinker::step(Candidate& candidate) {
  ensure(candidate.open() > 0, "there is a question to ask");
  go_to_open_chunk(candidate);
  CubeList& cubes = candidate.cubes;
  CubeList rest = cubes;
  rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(candidate.next),
             rest.begin() + static_cast<std::ptrdiff_t>(
                                std::min(candidate.next + candidate.chunk, rest.size())));
  const Effort before = spent_;
  const Finding finding = decide(rest, candidate.patience);
  if (finding.status == Status::unsolvable) {
    cubes = std::move(rest);
    if (keep_named(cubes, finding.refutation)) candidate.next = SIZE_MAX;
  } else if (candidate.chunk == 1) {
    find_needed(candidate, finding.tower, spent_ - before);
    candidate.put_off += finding.status == Status::unknown ? 1 : 0;
    ++candidate.next;
  } else {
    candidate.next += candidate.chunk;
  }
  if (candidate.open() == 0) std::ranges::sort(cubes);
}

}  // namespace insanity::obstacle

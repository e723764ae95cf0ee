#include "questions/obstacle/shrinker.hpp"

#include <algorithm>
#include <numeric>

#include "puzzle/pieces.hpp"
#include "questions/mend/relaxation.hpp"
#include "questions/obstacle/tower_walk.hpp"
#include "solve/auto_engine.hpp"
#include "support/invariant.hpp"
#include "support/tuning.hpp"

namespace insanity::obstacle {
namespace {

constexpr Effort narrowing_effort_per_cube = 100'000;

/// Sorts the cubes by their weight with some noise, so that tries differ, and tells whether the
/// weights refute them.
bool sort_by_weight(const Puzzle& puzzle, CubeList& cubes, Random& random, const Budget& budget) {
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

void Shrinker::narrow(CubeList& obstacle) {
  // No tower has more cubes than there are colors.
  obstacle.resize(std::min(obstacle.size(), puzzle_.color_count() + 1));
  spent_ += narrowing_effort_per_cube * std::ssize(obstacle);
  if (!sort_by_weight(puzzle_, obstacle, random_, budget_)) return;
  // In small steps, since each drop changes which cubes matter.
  constexpr std::ptrdiff_t steps_to_nothing = 16;
  for (auto dropped = 1 + (std::ssize(obstacle) / steps_to_nothing); dropped > 0;) {
    CubeList rest(obstacle.begin() + dropped, obstacle.end());
    const bool refuted = !rest.empty() && sort_by_weight(puzzle_, rest, random_, budget_);
    if (refuted) obstacle = std::move(rest);
    dropped =
        refuted ? std::min(dropped, 1 + (std::ssize(obstacle) / steps_to_nothing)) : dropped / 2;
  }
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
  const Finding finding =
      rest.empty() ? Finding{.status = Status::solved}
                   : decide_subset(puzzle_, rest, budget_,
                                   candidate.patience * brief_effort(rest.size()), &spent_);
  if (finding.status == Status::unsolvable) {
    cubes = std::move(rest);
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

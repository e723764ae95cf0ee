#include <fmt/format.h>

#include <algorithm>

#include "insanity/analysis.hpp"
#include "insanity/error.hpp"
#include "puzzle/connections.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/rules.hpp"
#include "questions/obstacle/shrinker.hpp"
#include "questions/obstacle/sweep.hpp"
#include "solve/steps.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace obstacle {
namespace {

using Visitor = std::function<bool(const Obstacle&)>;

/// Closes in on the smallest obstacle from both sides in turns. Sweeps raise the lower bound, and
/// shrinking lowers the upper one, which is what counts if time runs out.
class Pincer {
 public:
  /// `best` starts with cubes that have no tower, and holds the best so far at every moment.
  Pincer(const Puzzle& puzzle, const ObstacleOptions& options, const Budget& budget, Obstacle& best)
      : puzzle_(puzzle),
        options_(options),
        budget_(budget),
        quiet_(budget.muted()),
        best_(best),
        start_(best.cubes),
        random_(options.seed),
        shrinker_(puzzle, random_.next(), quiet_),
        leader_{start_} {
    report();
    for (CubeList& cubes : connected_cubes(colors_by_cube(puzzle), puzzle.color_count(), budget))
      clusters_.push_back({.cubes = std::move(cubes)});
    if (clusters_.size() == 1) clusters_.front().status = Status::unsolvable;
  }

  void close_in() {
    while (!best_.smallest() && !(options_.minimal_only && best_.minimal)) {
      double share = options_.minimal_only ? tuning::sweeping_for_minimal : 1;
      if (best_.minimal) share = tuning::sweeping_after_minimal;
      if (static_cast<double>(swept_) <= share * static_cast<double>(shrinker_.spent())) {
        sweep();
      } else {
        shrink();
      }
    }
  }

  /// Once the best is smallest. Tells whether `visit` has had all others.
  bool list(const Visitor& visit) {
    budget_.report(fmt::format("listing the obstacles of {}", pieces(best_.lower_bound)));
    if (!visit(best_)) return false;
    Obstacle other = best_;
    for (Sweep sweep(puzzle_, clusters_, random_.next(), quiet_); !sweep.done();) {
      for (CubeList& cubes : sweep.advance(best_.lower_bound)) {
        ensure(cubes.size() == best_.lower_bound, "no obstacle is smaller than the smallest");
        std::ranges::sort(cubes);
        other.cubes = std::move(cubes);
        if (other.cubes != best_.cubes && !visit(other)) return false;
      }
    }
    return true;
  }

  /// Once it has closed in.
  void prove(std::ostream& out) {
    budget_.report(fmt::format("certifying the obstacle of {}", pieces(best_.cubes.size())));
    ObstacleScript script(out, puzzle_, best_.cubes, !options_.minimal_only);
    Sweep sweep(puzzle_, clusters_, random_.next(), quiet_, &script);
    while (!options_.minimal_only && !sweep.done())
      ensure(sweep.advance(best_.lower_bound - 1).empty(),
             "no obstacle is smaller than the smallest");
    script.finish();
    ensure(!certify(select_cubes(puzzle_, best_.cubes), {}, &out, budget_),
           "an obstacle has no tower");
  }

 private:
  [[nodiscard]] std::string pieces(std::size_t count) const {
    return fmt::format("{} {}s", count, piece_name(puzzle_));
  }

  void report() const {
    budget_.report(fmt::format("the smallest obstacle has {} to {}", best_.lower_bound,
                               pieces(best_.cubes.size())));
  }

  bool offer(const CubeList& cubes) {
    if (cubes.size() >= best_.cubes.size()) return false;
    best_.cubes = cubes;
    best_.minimal = false;
    report();
    return true;
  }

  /// Takes a minimal obstacle if it is better than the best.
  void settle(const Candidate& minimal) {
    if (best_.minimal || (!options_.minimal_only && minimal.cubes.size() > best_.cubes.size()))
      return;
    best_.cubes = minimal.cubes;
    best_.minimal = true;
    keep_witnesses(minimal.witnesses);
    report();
  }

  /// They lack only one cube each of the best, so they are all that it takes to show that no other
  /// obstacle lies near.
  void keep_witnesses(const std::vector<Stack>& witnesses) {
    const auto cluster = std::ranges::find_if(clusters_, [&](const Cluster& own) {
      return std::ranges::binary_search(own.cubes, best_.cubes.front());
    });
    cluster->status = Status::unsolvable;
    cluster->towers = witnesses;
    if (clusters_.size() == 1 && best_.cubes.size() == puzzle_.cube_count())
      best_.lower_bound = puzzle_.cube_count();
  }

  /// Near the threshold of solvability, one obstacle leads to hard questions and the next does not.
  /// So the most promising one shares the time with rivals, which are soon given up.
  void shrink() {
    const Effort before = shrinker_.spent();
    const bool leading = !best_.minimal && static_cast<double>(led_) <
                                               tuning::leader_share * static_cast<double>(before);
    Candidate& candidate = leading ? leader_ : rival_;
    if (!leading && (rival_.open() == 0 || rival_.put_off > tuning::most_put_off_by_rival)) {
      rival_ = {start_};
      random_.shuffle(rival_.cubes);
      shrinker_.narrow(rival_.cubes);
    } else {
      shrinker_.step(candidate);
    }
    if (leading) led_ += shrinker_.spent() - before;
    offer(candidate.cubes);
    if (candidate.open() == 0) {
      settle(candidate);
    } else if (!leading && !best_.minimal && promise(rival_) < promise(leader_)) {
      leader_ = std::exchange(rival_, {});
    }
  }

  /// Less is better. One that is finished has none.
  [[nodiscard]] std::size_t promise(const Candidate& candidate) const {
    if (candidate.open() == 0) return SIZE_MAX;
    return options_.minimal_only ? candidate.open() : candidate.cubes.size();
  }

  void sweep() {
    if (!sweep_) sweep_.emplace(puzzle_, clusters_, random_.next(), quiet_);
    const Effort before = sweep_->spent();
    const std::size_t most = std::min(best_.lower_bound + stride_, best_.cubes.size()) - 1;
    for (CubeList& cubes : sweep_->advance(most)) {
      if (offer(cubes)) leader_ = {std::move(cubes)};
    }
    swept_ += sweep_->spent() - before;
    if (!sweep_->done()) return;
    best_.lower_bound = std::min(most + 1, best_.cubes.size());
    const double last = std::exchange(last_sweep_, static_cast<double>(sweep_->spent()));
    if (last_sweep_ < tuning::least_sweep_growth * last)
      stride_ = std::min(stride_ + ((stride_ + 1) / 2), puzzle_.cube_count());
    if (last_sweep_ > tuning::most_sweep_growth * last) stride_ = (stride_ + 1) / 2;
    sweep_.reset();
    report();
  }

  const Puzzle& puzzle_;
  const ObstacleOptions& options_;
  const Budget& budget_;
  Budget quiet_;
  Obstacle& best_;
  CubeList start_;
  Random random_;

  Shrinker shrinker_;
  /// The leader has open cubes unless the best is minimal.
  Candidate leader_;
  Candidate rival_;
  /// The leader's part of the shrinker's effort.
  Effort led_ = 0;

  std::vector<Cluster> clusters_;
  std::optional<Sweep> sweep_;
  /// By how much this sweep is to raise the lower bound.
  std::size_t stride_ = 1;
  /// The effort of all sweeps, and of the last.
  Effort swept_ = 0;
  double last_sweep_ = 0;
};

}  // namespace
}  // namespace obstacle

Obstacle for_each_obstacle(const Puzzle& puzzle, const std::function<bool(const Obstacle&)>& visit,
                           const ObstacleOptions& options, const Limits& limits) {
  refuse_rules(puzzle, "the search for an obstacle");
  if (options.minimal_only && visit)
    throw InputError(mention("minimal_only") + ": only smallest obstacles can be listed");
  const Budget budget(limits);
  Obstacle best;
  const auto tidy = [&] {
    std::ranges::sort(best.cubes);
    best.minimal = best.minimal || best.smallest();
  };
  try {
    obstacle::find_first(puzzle, options.seed, budget, best);
    if (best.status == Status::solved) return best;
    obstacle::Pincer pincer(puzzle, options, budget, best);
    pincer.close_in();
    tidy();
    if (visit) best.listed = pincer.list(visit);
    if (options.proof != nullptr) pincer.prove(*options.proof);
    best.certified = options.proof != nullptr;
  } catch (const Stopped&) {
    tidy();
  }
  return best;
}

Obstacle find_obstacle(const Puzzle& puzzle, const ObstacleOptions& options, const Limits& limits) {
  return for_each_obstacle(puzzle, {}, options, limits);
}

}  // namespace insanity

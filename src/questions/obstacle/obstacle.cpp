#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "insanity/analysis.hpp"
#include "insanity/error.hpp"
#include "puzzle/pieces.hpp"
#include "questions/obstacle/shrinker.hpp"
#include "questions/obstacle/sweep.hpp"
#include "search/presolve/connections.hpp"
#include "solve/auto_engine.hpp"
#include "solve/certify.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace obstacle {
namespace {

using Visitor = std::function<bool(const Obstacle&)>;

/// Closes in on the smallest obstacle from both sides in turns. Sweeps raise the lower bound, and
/// shrinking lowers the upper one, which is what counts if time runs out.
class Pincer {
 public:
  /// `best` starts with all cubes, which have no tower, and holds the best so far at every moment.
  Pincer(const Puzzle& puzzle, const ObstacleOptions& options, const Budget& budget, Obstacle& best)
      : puzzle_(puzzle),
        options_(options),
        budget_(budget),
        quiet_(budget.muted()),
        best_(best),
        all_(best.cubes),
        random_(options.seed),
        shrinker_(puzzle, random_.next(), quiet_),
        leader_{all_} {
    report();
    for (CubeList& cubes : connected_cubes(colors_by_cube(puzzle), puzzle.color_count(), budget))
      clusters_.push_back({.cubes = std::move(cubes)});
    if (clusters_.size() == 1) clusters_.front().status = Status::unsolvable;
  }

  void close_in() {
    while (!best_.smallest() && !(options_.minimal_only && best_.minimal)) {
      double share = options_.minimal_only ? tuning::sweeping_for_minimal : 1;
      if (best_.minimal) share = tuning::sweeping_per_wandering;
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
    const std::size_t size = minimal.cubes.size();
    if (size <= best_.cubes.size() + 1) wanderer_ = minimal.cubes;
    if (best_.minimal || (!options_.minimal_only && size > best_.cubes.size())) return;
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
    cluster->towers.clear();
    for (const Stack& witness : witnesses) {
      Stack& own = cluster->towers.emplace_back();
      for (std::size_t place = 0; place < witness.cubes.size(); ++place) {
        const auto at = std::ranges::lower_bound(cluster->cubes, witness.cubes[place]);
        if (at == cluster->cubes.end() || *at != witness.cubes[place]) continue;
        own.cubes.push_back(at - cluster->cubes.begin());
        own.rotations.push_back(witness.rotations[place]);
      }
    }
    // A sweep that lacks them could take far longer than the next.
    if (cluster->cubes.size() < 2 * best_.cubes.size() && swept_ - began_ < shrinker_.spent())
      sweep_.reset();
    if (clusters_.size() == 1 && best_.cubes.size() == all_.size()) best_.lower_bound = all_.size();
  }

  /// Near the threshold of solvability, one obstacle leads to hard questions and the next does not.
  /// So the most promising one shares the time with rivals, which are soon given up.
  void shrink() {
    const Effort before = shrinker_.spent();
    const bool leading = !best_.minimal && static_cast<double>(led_) <
                                               tuning::leader_share * static_cast<double>(before);
    Candidate& candidate = leading ? leader_ : rival_;
    if (!leading && (rival_.open() == 0 || rival_.put_off > tuning::most_put_off_by_rival)) {
      rival_ = {best_.minimal ? wander() : start_afresh()};
    } else {
      shrinker_.step(candidate);
    }
    if (leading) led_ += shrinker_.spent() - before;
    if (candidate.cubes.empty()) return;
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

  /// Gives nothing if it turns out larger than earlier ones, since that makes questions harder.
  CubeList start_afresh() {
    CubeList cubes = all_;
    random_.shuffle(cubes);
    shrinker_.cut_down(cubes);
    offer(cubes);
    shrinker_.narrow(cubes);
    narrowest_ = std::min(narrowest_, cubes.size());
    return cubes.size() <= narrowest_ + 1 ? cubes : CubeList();
  }

  /// A good obstacle and a few more cubes, for which others may be dropped.
  CubeList wander() {
    CubeList cubes = wanderer_;
    random_.shuffle(cubes);
    for (int tries = 0; tries < tuning::wandering_cubes; ++tries) {
      const std::size_t cube = random_.below(all_.size());
      if (std::ranges::find(cubes, cube) == cubes.end()) cubes.push_back(cube);
    }
    return cubes;
  }

  void sweep() {
    if (!sweep_) {
      sweep_.emplace(puzzle_, clusters_, random_.next(), quiet_);
      began_ = swept_;
    }
    // A hard set is likely an obstacle, and smaller ones are easier to refute.
    if (const std::size_t hard = sweep_->put_off(); hard > best_.lower_bound)
      stride_ = std::min(stride_, hard - best_.lower_bound);
    const std::size_t most = std::min(best_.lower_bound + stride_, best_.cubes.size()) - 1;
    for (CubeList& cubes : sweep_->advance(most)) {
      if (offer(cubes)) leader_ = {std::move(cubes)};
    }
    swept_ = began_ + sweep_->spent();
    if (!sweep_->done()) return;
    best_.lower_bound = std::min(most + 1, best_.cubes.size());
    const double last = std::exchange(last_sweep_, static_cast<double>(sweep_->spent()));
    if (last_sweep_ < tuning::least_sweep_growth * last)
      stride_ = std::min(stride_ + ((stride_ + 1) / 2), all_.size());
    if (last_sweep_ > tuning::most_sweep_growth * last) stride_ = (stride_ + 1) / 2;
    sweep_.reset();
    report();
  }

  const Puzzle& puzzle_;
  const ObstacleOptions& options_;
  const Budget& budget_;
  Budget quiet_;
  Obstacle& best_;
  CubeList all_;
  Random random_;

  Shrinker shrinker_;
  /// The leader has open cubes unless the best is minimal.
  Candidate leader_;
  Candidate rival_;
  /// The leader's part of the shrinker's effort.
  Effort led_ = 0;
  /// The size of the smallest fresh start.
  std::size_t narrowest_ = SIZE_MAX;
  CubeList wanderer_;

  std::vector<Cluster> clusters_;
  std::optional<Sweep> sweep_;
  /// By how much this sweep is to raise the lower bound.
  std::size_t stride_ = 1;
  /// The effort of all sweeps, of those before this one, and of the last.
  Effort swept_ = 0;
  Effort began_ = 0;
  double last_sweep_ = 0;
};

}  // namespace
}  // namespace obstacle

Obstacle for_each_obstacle(const Puzzle& puzzle, const std::function<bool(const Obstacle&)>& visit,
                           const ObstacleOptions& options, const Limits& limits) {
  if (options.minimal_only && visit)
    throw InputError(mention("minimal_only") + ": only smallest obstacles can be listed");
  const Budget budget(limits);
  Obstacle best;
  const auto tidy = [&] {
    std::ranges::sort(best.cubes);
    best.minimal = best.minimal || best.smallest();
  };
  try {
    best.status = decide_by_auto(puzzle, options.seed, budget).status;
    if (best.status == Status::solved) return best;
    best.cubes.resize(puzzle.cube_count());
    std::iota(best.cubes.begin(), best.cubes.end(), 0);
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

#include "questions/obstacle/sweep.hpp"

#include <algorithm>

#include "solve/auto_engine.hpp"

namespace insanity::obstacle {
namespace {

constexpr Effort opening_effort_per_piece = 1000;

}  // namespace

Sweep::Sweep(const Puzzle& puzzle, std::span<Cluster> clusters, std::uint64_t seed,
             const Budget& budget, ObstacleScript* script)
    : puzzle_(puzzle), waiting_(clusters), random_(seed), budget_(budget), script_(script) {}

std::vector<CubeList> Sweep::advance(std::size_t most) {
  if (hitters_.empty()) {
    open(waiting_.front());
    waiting_ = waiting_.subspan(1);
    return {};
  }
  // Most trees are done within their first round, and need no threads.
  if (script_ == nullptr && budget_.threads() > 1 && cluster_->effort >= tuning::sweep_round &&
      cluster_->cubes.size() <= tuning::most_shared_sweep_pieces)
    share_out();
  std::vector<CubeList> found = run_round(most);
  if (std::ranges::all_of(hitters_, &Hitter::idle)) hitters_.clear();
  return found;
}

/// A cluster with a tower needs no more sweeps, so `auto` gets as long as the last one took.
void Sweep::open(Cluster& cluster) {
  if (cluster.status == Status::unknown) {
    Finding finding = decide_subset(puzzle_, cluster.cubes, budget_, cluster.effort + 1, &spent_);
    cluster.status = finding.status;
    if (finding.status == Status::solved)
      cluster.towers = {{cluster.cubes, std::move(finding.tower)}};
  }
  if (cluster.status == Status::solved && script_ == nullptr) return;
  cluster_ = &cluster;
  cluster.effort = 0;
  component_ = std::make_unique<Component>(puzzle_, cluster.cubes, budget_);
  Hitter& first = add_hitter();
  first.start(budget_);
  spent_ += first.spent() + (opening_effort_per_piece * std::ssize(cluster.cubes));
}

Hitter& Sweep::add_hitter() {
  Hitter& hitter = hitters_.emplace_back(*component_, random_.next(), script_);
  for (const Stack& tower : cluster_->towers) hitter.learn_from(tower, budget_);
  return hitter;
}

void Sweep::share_out() {
  if (!crew_) crew_.emplace(budget_.threads(), Crew::Term::standing);
  while (hitters_.size() < budget_.threads()) add_hitter();
  for (Hitter& hitter : hitters_) {
    if (hitter.idle()) hitter.relieve(*std::ranges::min_element(hitters_, {}, &Hitter::fork_depth));
  }
}

/// It ends for all as soon as it does for one, so that nobody waits.
std::vector<CubeList> Sweep::run_round(std::size_t most) {
  std::vector<CubeList> found(hitters_.size());
  std::vector<Effort> efforts(hitters_.size());
  std::atomic<bool> over = false;
  const Budget own = budget_.share(1);
  const auto work = [&](std::size_t index) {
    Hitter& hitter = hitters_[index];
    if (hitter.idle()) return;
    const Effort start = hitter.spent();
    CubeList obstacle;
    do {
      obstacle = hitter.step(most, own);
    } while (obstacle.empty() && !hitter.idle() && hitter.spent() < start + tuning::sweep_round &&
             !over.load(std::memory_order_relaxed));
    over = true;
    found[index] = std::move(obstacle);
    efforts[index] = hitter.spent() - start;
  };
  budget_.check();
  if (crew_ && hitters_.size() > 1) {
    crew_->run(hitters_.size(), work);
  } else {
    work(0);
  }
  spent_ += std::ranges::max(efforts);
  cluster_->effort += std::ranges::max(efforts);
  std::erase(found, CubeList());
  return found;
}

}  // namespace insanity::obstacle

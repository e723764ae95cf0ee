#include "solve/auto_engine.hpp"

#include <algorithm>
#include <list>

#include "insanity/names.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/symmetry.hpp"
#include "puzzle/verifier.hpp"
#include "search/presolve/presolve.hpp"
#include "solve/checkpoint.hpp"
#include "solve/engines/methods.hpp"
#include "solve/engines/search_engine.hpp"
#include "solve/portfolio.hpp"

namespace insanity {
namespace {

class AutoDecider : public Decider {
 public:
  AutoDecider(const Puzzle& puzzle, std::uint64_t seed, Methods without, Checkpoint* checkpoint)
      : puzzle_(puzzle), seed_(seed), without_(std::move(without)), checkpoint_(checkpoint) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    if (tower_.empty()) {
      if (auto result = start(budget)) return result;
    }
    for (auto job = open_.begin(); job != open_.end();) {
      budget.check();
      if (checkpoint_ != nullptr) checkpoint_->save_if_due();
      if (!job->decider)
        job->decider = make_auto_portfolio(job->part, seed_, without_, job->bookmark);
      std::optional<Finding> result = job->decider->advance(effort, budget);
      if (!result) {
        if (gives_up(*job, effort)) return Finding{};
        ++job;
        continue;
      }
      const std::vector<std::size_t>& cubes = job->part.cubes;
      if (result->status != Status::solved) return refuted(cubes, std::move(*result));
      for (std::size_t own = 0; own < cubes.size(); ++own) tower_[cubes[own]] = result->tower[own];
      if (job->bookmark != nullptr) job->bookmark->settle(result->tower);
      engine_ = !engine_ || engine_ == result->engine ? result->engine : Engine::automatic;
      job = open_.erase(job);
    }
    if (!open_.empty()) return std::nullopt;
    return solved(engine_.value_or(Engine::automatic), std::move(tower_));
  }

 private:
  struct Job {
    Part part;
    Bookmark* bookmark;
    std::unique_ptr<Decider> decider{};
    Effort spent = 0;
  };

  /// Methods that only guess would never end on a part without a tower.
  bool gives_up(Job& job, Effort effort) const {
    if (!without_.contains("sat") ||
        !without_.contains(name_of(search_engine_for(puzzle_.shape()))))
      return false;
    job.spent += effort;
    return job.spent >
           tuning::least_patience + (tuning::patience_per_piece * std::ssize(job.part.cubes));
  }

  std::optional<Finding> start(const Budget& budget) {
    tower_.assign(puzzle_.cube_count(), 0);
    if (without_.contains("presolve")) {
      take_up({as_one_part(puzzle_)});
      return std::nullopt;
    }
    const auto turn = timed_turn("presolve", budget);
    // A puzzle is often written down in its solved position.
    if (!find_fault(puzzle_, tower_)) return solved(Engine::automatic, std::move(tower_));
    if (is_free_triangle(puzzle_.shape()) && std::ranges::max(puzzle_.face_counts()) <= 3) {
      Tower tower = stack_triangles(puzzle_, budget);
      if (turn_to_obey(puzzle_.shape(), std::bind_front(allowed_rotations, std::cref(puzzle_)),
                       tower))
        return solved(Engine::automatic, std::move(tower));
    }
    Presolved presolved = presolve(puzzle_, budget);
    if (presolved.refutation)
      return unsolvable(Engine::automatic, std::move(*presolved.refutation));
    take_up(std::move(presolved.parts));
    return std::nullopt;
  }

  void take_up(std::vector<Part> parts) {
    if (checkpoint_ != nullptr) checkpoint_->assign(parts);
    for (Part& part : parts)
      open_.push_back({std::move(part),
                       checkpoint_ != nullptr ? &checkpoint_->bookmark(open_.size()) : nullptr});
  }

  [[nodiscard]] Finding refuted(std::vector<std::size_t> cubes, Finding finding) const {
    std::ranges::sort(cubes);
    if (cubes.size() < puzzle_.cube_count()) finding.refutation.part = std::move(cubes);
    return finding;
  }

  const Puzzle& puzzle_;
  std::uint64_t seed_;
  Methods without_;
  Checkpoint* checkpoint_;
  std::list<Job> open_;
  Tower tower_;
  std::optional<Engine> engine_;
};

}  // namespace

std::unique_ptr<Decider> make_auto_decider(const Puzzle& puzzle, std::uint64_t seed,
                                           Methods without, Checkpoint* checkpoint) {
  return std::make_unique<AutoDecider>(puzzle, seed, std::move(without), checkpoint);
}

Finding decide_by_auto(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget,
                       Effort effort, Effort* spent, Methods without) {
  Finding finding =
      decide_in_slices(*make_auto_decider(puzzle, seed, std::move(without)), budget, effort, spent);
  if (finding.status == Status::solved) require_valid(puzzle, finding.tower);
  return finding;
}

Finding decide_subset(const Puzzle& puzzle, std::span<const std::size_t> cubes,
                      const Budget& budget, Effort effort, Effort* spent) {
  constexpr Effort starting_effort_per_cube = 10'000;
  if (spent != nullptr) *spent += starting_effort_per_cube * std::ssize(cubes);
  const Budget share =
      budget.share(cubes.size() > tuning::most_unthreaded_subset ? budget.threads() : 1);
  const Puzzle own = select_cubes(puzzle, cubes);
  // With spare colors parity settles few square prisms, and SAT is many times as quick as `graph`.
  const bool loose = has_pair_graph(own.shape()) && !own.shape().is_cube() &&
                     own.color_count() > cubes.size() && cubes.size() <= tuning::few_open_cubes;
  return decide_by_auto(own, 0, share, effort, spent, loose ? Methods{"graph"} : Methods{});
}

}  // namespace insanity

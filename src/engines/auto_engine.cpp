#include "engines/auto_engine.hpp"

#include <fmt/format.h>

#include <list>

#include "engines/lineups.hpp"
#include "engines/portfolio.hpp"
#include "presolve/presolve.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

class PartsDecider : public Decider {
 public:
  PartsDecider(std::vector<Part> parts, std::size_t cube_count, std::uint64_t seed)
      : seed_(seed), tower_(cube_count) {
    for (Part& part : parts) open_.push_back({.part = std::move(part)});
  }

  std::optional<Result> advance(Effort effort, const Budget& budget) override {
    for (auto job = open_.begin(); job != open_.end();) {
      budget.check();
      const std::vector<std::size_t>& cubes = job->part.cubes;
      if (!job->decider) job->decider = make_auto_lineup(job->part.graph, seed_);
      std::optional<Result> result = job->decider->advance(effort, budget);
      if (!result) {
        ++job;
        continue;
      }
      if (result->status != Status::solved) {
        if (cubes.size() < tower_.size()) {
          result->reason = fmt::format("for {}, which can show no color that the others can, {}",
                                       list_cubes(cubes), result->reason);
        }
        return result;
      }
      for (std::size_t own = 0; own < cubes.size(); ++own) tower_[cubes[own]] = result->tower[own];
      engine_ = !engine_ || engine_ == result->engine ? result->engine : Engine::automatic;
      job = open_.erase(job);
    }
    if (!open_.empty()) return std::nullopt;
    return solved(engine_.value_or(Engine::automatic), std::move(tower_));
  }

 private:
  struct Job {
    Part part;
    std::unique_ptr<Decider> decider{};
  };

  std::uint64_t seed_;
  std::list<Job> open_;
  Tower tower_;
  std::optional<Engine> engine_;
};

}  // namespace

Result decide_automatically(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget) {
  Tower as_written(puzzle.cube_count(), 0);
  if (!find_fault(puzzle, as_written)) return solved(Engine::automatic, std::move(as_written));
  Presolved presolved = presolve(puzzle, budget);
  if (presolved.refutation) return unsolvable(Engine::automatic, std::move(*presolved.refutation));
  PartsDecider decider(std::move(presolved.parts), puzzle.cube_count(), seed);
  return decide_in_slices(decider, budget);
}

}  // namespace insanity

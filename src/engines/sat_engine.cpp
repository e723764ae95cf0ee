#include "engines/sat_engine.hpp"

#include <fmt/format.h>

#include "insanity/error.hpp"
#include "sat/linked_solver.hpp"

namespace insanity {
namespace {

constexpr Effort least_conflict_effort = 40'000;
/// Each call to the solver has a cost of its own, so smaller slices are saved up.
constexpr Effort least_conflicts = 20;

class SatDecider : public Decider {
 public:
  SatDecider(std::unique_ptr<Encoder> encoder, std::uint64_t seed, const Budget& budget)
      : encoder_(std::move(encoder)), solver_(*encoder_, seed, budget) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    const auto variables = static_cast<Effort>(encoder_->primary_variables());
    const Effort conflict_effort = least_conflict_effort + (variables / 2);
    saved_ += effort;
    if (saved_ < least_conflicts * conflict_effort) return std::nullopt;
    const auto conflicts = static_cast<std::uint64_t>(std::exchange(saved_, 0) / conflict_effort);
    const sat::Answer answer = solver_.solve(budget, conflicts);
    if (answer.verdict == sat::Verdict::unknown) return std::nullopt;
    if (answer.verdict == sat::Verdict::unsatisfiable) return exhausted_by(Engine::sat);
    try {
      return solved(Engine::sat, encoder_->read_tower(answer.model));
    } catch (const MisfitModel& misfit) {
      throw CheckError(
          fmt::format("{} gave a false model: {}", sat::backend_name(), misfit.what()));
    }
  }

 private:
  std::unique_ptr<Encoder> encoder_;
  sat::LinkedSolver solver_;
  Effort saved_ = 0;
};

}  // namespace

std::unique_ptr<Decider> make_sat_decider(std::unique_ptr<Encoder> encoder, std::uint64_t seed,
                                          const Budget& budget) {
  return std::make_unique<SatDecider>(std::move(encoder), seed, budget);
}

}  // namespace insanity

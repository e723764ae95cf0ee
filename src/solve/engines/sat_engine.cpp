#include "solve/engines/methods.hpp"

#include <fmt/format.h>

#include "insanity/error.hpp"
#include "sat/linked_solver.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

constexpr Effort least_conflict_effort = 40'000;

class SatDecider : public Decider {
 public:
  SatDecider(std::unique_ptr<Encoder> encoder, SatBackend kind, std::uint64_t seed,
             const Budget& budget, Effort dearness)
      : encoder_(std::move(encoder)),
        kind_(kind),
        solver_(*encoder_, kind, seed, budget),
        dearness_(dearness) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    const auto variables = static_cast<Effort>(encoder_->primary_variables());
    const Effort conflict_effort = dearness_ * (least_conflict_effort + (variables / 2));
    sat::Answer answer;
    // The solver's path depends on where it is stopped, so that must not depend on the slices.
    for (credit_ += effort; answer.verdict == sat::Verdict::unknown;) {
      const Effort conflicts =
          effort == unlimited_effort
              ? effort / conflict_effort
              : tuning::least_conflicts + (conflicts_ / tuning::calls_per_doubling);
      if (2 * credit_ < conflicts * conflict_effort) return std::nullopt;
      answer = solver_.solve(budget, conflicts);
      conflicts_ += conflicts;
      credit_ -= conflicts * conflict_effort;
    }
    if (answer.verdict == sat::Verdict::unsatisfiable) return exhausted_by(Engine::sat);
    try {
      return solved(Engine::sat, encoder_->read_tower(answer.model));
    } catch (const MisfitModel& misfit) {
      throw CheckError(
          fmt::format("{} gave a false model: {}", sat::backend_name(kind_), misfit.what()));
    }
  }

 private:
  std::unique_ptr<Encoder> encoder_;
  SatBackend kind_;
  sat::LinkedSolver solver_;
  Effort dearness_;
  Effort conflicts_ = 0;
  Effort credit_ = 0;
};

}  // namespace

std::unique_ptr<Decider> make_sat_decider(std::unique_ptr<Encoder> encoder, SatBackend kind,
                                          std::uint64_t seed, const Budget& budget,
                                          Effort dearness) {
  return std::make_unique<SatDecider>(std::move(encoder), kind, seed, budget, dearness);
}

}  // namespace insanity

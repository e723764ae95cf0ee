#include "solve/portfolio.hpp"

#include <algorithm>
#include <mutex>

#include "support/parallel.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

class Portfolio : public Decider {
 public:
  Portfolio(std::vector<PortfolioMember> members, const std::function<bool(Tower&)>& accepted) {
    for (PortfolioMember& member : members)
      runners_.push_back({.member = std::move(member), .accepted = accepted});
  }

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    // Threads make runs differ anyway, so with them the clock may correct what is counted.
    const bool timed = budget.threads() > 1;
    std::vector<std::pair<Runner*, Effort>> turns;
    for (Runner& runner : runners_) {
      const auto turn =
          static_cast<Effort>(runner.member.favor * share_of(runner) * static_cast<double>(effort));
      if (turn == 0) continue;
      if (!runner.member.threaded) {
        turns.emplace_back(&runner, turn);
      } else if (auto result = runner.take_turn(turn, timed, budget)) {
        return result;
      }
    }
    std::mutex finishing;
    std::optional<Finding> first;
    race(turns.size(), budget, [&](std::size_t index, const Budget& share) {
      auto result = turns[index].first->take_turn(turns[index].second, timed, share.share(1));
      if (!result) return false;
      const std::scoped_lock lock(finishing);
      if (!first) first = std::move(result);
      return true;
    });
    return first;
  }

 private:
  struct Runner {
    PortfolioMember member;
    std::function<bool(Tower&)> accepted;
    std::unique_ptr<Decider> decider{};
    Outlook outlook{};
    Effort spent = 0;
    /// The effort that it was given, and the nanoseconds that this took. They are totals, since a
    /// method may save up some turns for one long step.
    double given = tuning::assumed_effort;
    double taken = tuning::assumed_effort;

    std::optional<Finding> take_turn(Effort effort, bool timed, const Budget& budget) {
      spent += effort;
      if (spent < member.start_effort) return std::nullopt;
      const auto turn = timed_turn(member.name, budget);
      if (!decider) decider = member.start(budget);
      const double pace =
          timed ? std::clamp(taken / given, 1 / tuning::most_pace, tuning::most_pace) : 1;
      const double paced = static_cast<double>(effort) / pace;
      const Stopwatch watch;
      auto result = decider->advance(static_cast<Effort>(paced), budget);
      given += paced;
      taken += watch.seconds() * 1e9;
      outlook = decider->outlook();
      if (!result || result->status != Status::solved || !accepted || accepted(result->tower))
        return result;
      member.favor = 0;
      return std::nullopt;
    }
  };

  [[nodiscard]] double share_of(const Runner& runner) const {
    const bool rival_is_far_along = std::ranges::any_of(
        runners_, [&](const Runner& other) { return other.outlook.done > tuning::rival_share; });
    if (rival_is_far_along && !runner.outlook.done)
      return std::min(tuning::trickle, runner.outlook.promise);
    return runner.outlook.promise;
  }

  std::vector<Runner> runners_;
};

}  // namespace

std::unique_ptr<Decider> make_portfolio(std::vector<PortfolioMember> members,
                                        const std::function<bool(Tower&)>& accepted) {
  return std::make_unique<Portfolio>(std::move(members), accepted);
}

Finding decide_at_once(Decider& decider, const Budget& budget) {
  for (;; budget.check()) {
    if (auto finding = decider.advance(unlimited_effort, budget)) return std::move(*finding);
  }
}

Finding decide_in_slices(Decider& decider, const Budget& budget, Effort effort, Effort* spent) {
  for (Effort slice = millisecond_effort; effort > 0;
       slice = std::min(slice + (slice / tuning::turn_growth), tuning::longest_turn)) {
    budget.check();
    if (auto result = decider.advance(slice, budget)) return std::move(*result);
    effort -= slice;
    if (spent != nullptr) *spent += slice;
  }
  return {};
}

}  // namespace insanity

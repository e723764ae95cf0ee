#include "engines/portfolio.hpp"

#include <algorithm>
#include <mutex>

#include "support/parallel.hpp"

namespace insanity {
namespace {

class Portfolio : public Decider {
 public:
  explicit Portfolio(std::vector<Entrant> entrants)
      : entrants_(std::move(entrants)), deciders_(entrants_.size()) {}

  std::optional<Result> advance(Effort effort, const Budget& budget) override {
    if (auto result = take_turn(0, effort, budget)) return result;
    std::mutex finishing;
    std::optional<Result> first;
    race(entrants_.size() - 1, budget, [&](std::size_t index, const Budget& share) {
      auto result = take_turn(index + 1, effort, share.share(1));
      if (!result) return false;
      const std::scoped_lock lock(finishing);
      if (!first) first = std::move(result);
      return true;
    });
    return first;
  }

 private:
  std::optional<Result> take_turn(std::size_t index, Effort effort, const Budget& budget) {
    Entrant& entrant = entrants_[index];
    effort /= entrant.divisor;
    if (!deciders_[index]) {
      entrant.start_effort -= effort;
      if (entrant.start_effort > 0) return std::nullopt;
      deciders_[index] = entrant.start(budget);
    }
    return deciders_[index]->advance(effort, budget);
  }

  std::vector<Entrant> entrants_;
  std::vector<std::unique_ptr<Decider>> deciders_;
};

}  // namespace

std::unique_ptr<Decider> make_portfolio(std::vector<Entrant> entrants) {
  return std::make_unique<Portfolio>(std::move(entrants));
}

Result decide_in_slices(Decider& decider, const Budget& budget, Effort effort) {
  constexpr Effort longest = 4000 * millisecond_effort;
  for (Effort slice = millisecond_effort; effort > 0;
       slice = std::min(slice + (slice / 2), longest)) {
    budget.check();
    if (auto result = decider.advance(slice, budget)) return std::move(*result);
    effort -= slice;
  }
  return {};
}

}  // namespace insanity

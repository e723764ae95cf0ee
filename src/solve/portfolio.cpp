#include "solve/portfolio.hpp"

#include <algorithm>
#include <mutex>

#include "support/parallel.hpp"

namespace insanity {
namespace {

class Portfolio : public Decider {
 public:
  explicit Portfolio(std::vector<PortfolioMember> members)
      : members_(std::move(members)), deciders_(members_.size()) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    if (auto result = take_turn(0, effort, budget)) return result;
    std::mutex finishing;
    std::optional<Finding> first;
    race(members_.size() - 1, budget, [&](std::size_t index, const Budget& share) {
      auto result = take_turn(index + 1, effort, share.share(1));
      if (!result) return false;
      const std::scoped_lock lock(finishing);
      if (!first) first = std::move(result);
      return true;
    });
    return first;
  }

 private:
  std::optional<Finding> take_turn(std::size_t index, Effort effort, const Budget& budget) {
    PortfolioMember& member = members_[index];
    effort /= member.divisor;
    if (!deciders_[index]) {
      member.start_effort -= effort;
      if (member.start_effort > 0) return std::nullopt;
      deciders_[index] = member.start(budget);
    }
    return deciders_[index]->advance(effort, budget);
  }

  std::vector<PortfolioMember> members_;
  std::vector<std::unique_ptr<Decider>> deciders_;
};

}  // namespace

std::unique_ptr<Decider> make_portfolio(std::vector<PortfolioMember> members) {
  return std::make_unique<Portfolio>(std::move(members));
}

Finding decide_at_once(Decider& decider, const Budget& budget) {
  for (;; budget.check()) {
    if (auto finding = decider.advance(unlimited_effort, budget)) return std::move(*finding);
  }
}

Finding decide_in_slices(Decider& decider, const Budget& budget, Effort effort) {
  constexpr Effort longest =
      4000 * millisecond_effort;  // No member waits much longer for its turn.
  for (Effort slice = millisecond_effort; effort > 0;
       slice = std::min(slice + (slice / 2), longest)) {
    budget.check();
    if (auto result = decider.advance(slice, budget)) return std::move(*result);
    effort -= slice;
  }
  return {};
}

}  // namespace insanity

#include "engines/graph_engine.hpp"

#include <algorithm>

namespace insanity {

std::optional<Finding> GraphDecider::advance(Effort effort, const Budget& budget) {
  std::optional<Finding> found;
  for (Effort left = effort; left > 0; budget.check()) {
    // The search plans between turns, so they must be short next to the time so far.
    const Effort turn = std::min(left, (10 * millisecond_effort) + (spent_ / 4));
    search_.advance(turn, budget, [&](const FactorPair& factors) {
      found = solved(Engine::graph, build_tower(graph_, factors));
      return true;
    });
    if (found) return found;
    if (search_.exhausted()) return exhausted_by(Engine::graph);
    search_.plan(budget);
    spent_ += turn;
    left -= turn;
  }
  return std::nullopt;
}

Outlook GraphDecider::outlook() const {
  // A search that will not end within an hour can only be lucky, and luck mostly comes early.
  constexpr double hour = 3.6e6 * millisecond_effort;
  constexpr Effort early = 20 * millisecond_effort;
  const std::optional<double> done = search_.share_done();
  const bool hopeful = spent_ < early || static_cast<double>(spent_) < done.value_or(0) * hour;
  return {.promise = hopeful ? 1 : 0.35, .done = done};
}

}  // namespace insanity

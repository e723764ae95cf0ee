#include "engines/graph_engine.hpp"

namespace insanity {

std::optional<Finding> GraphDecider::advance(Effort effort, const Budget& budget) {
  std::optional<Finding> found;
  search_.advance(effort, budget, [&](const FactorPair& factors) {
    found = solved(Engine::graph, build_tower(graph_, factors));
    return true;
  });
  if (found || !search_.exhausted()) return found;
  return exhausted_by(Engine::graph);
}

}  // namespace insanity

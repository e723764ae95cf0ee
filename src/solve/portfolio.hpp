#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engines/decider.hpp"

namespace insanity {

struct PortfolioMember {
  std::function<std::unique_ptr<Decider>(const Budget&)> start;
  /// What starting costs. It is not started before its share has come to that much.
  Effort start_effort = 0;
  /// Whether it can use all threads.
  bool threaded = false;
};

/// Lets several deciders take turns, and gives the first result. The threaded ones go one
/// after another, and the others then share the threads. A turn's length follows the outlooks.
std::unique_ptr<Decider> make_portfolio(std::vector<PortfolioMember> members);

/// For a decider that shares its time with no other.
Finding decide_at_once(Decider& decider, const Budget& budget);

/// Advances in growing slices until there is a result, which is `unknown` once `effort` is spent.
Finding decide_in_slices(Decider& decider, const Budget& budget, Effort effort = unlimited_effort);

}  // namespace insanity

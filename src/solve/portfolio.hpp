#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "solve/engines/decider.hpp"

namespace insanity {

/// Counts the rest of a scope as one turn of a method, in the figures of the run.
inline auto timed_turn(std::string_view method, const Budget& budget) {
  return RecordedAtEnd(budget, [method, watch = Stopwatch()] {
    return Stats{.methods = {{std::string(method), watch.seconds(), 1}}};
  });
}

struct PortfolioMember {
  std::string_view name{};
  std::function<std::unique_ptr<Decider>(const Budget&)> start;
  /// What starting costs. It is not started before its share has come to that much.
  Effort start_effort = 0;
  /// Whether it can use all threads.
  bool threaded = false;
  /// Its turns are this many times as long as its outlook makes them.
  double favor = 1;
};

/// Lets several deciders take turns, and gives the first result. The threaded ones go one
/// after another, and the others then share the threads. A turn's length follows the outlooks.
/// A decider whose tower is not `accepted` drops out, so only one that guesses may give such a
/// tower.
std::unique_ptr<Decider> make_portfolio(std::vector<PortfolioMember> members,
                                        const std::function<bool(Tower&)>& accepted = {});

/// For a decider that shares its time with no other.
Finding decide_at_once(Decider& decider, const Budget& budget);

/// Advances in growing slices until there is a result, which is `unknown` once `effort` is spent.
/// Adds the slices that gave no result to `spent`.
Finding decide_in_slices(Decider& decider, const Budget& budget, Effort effort = unlimited_effort,
                         Effort* spent = nullptr);

}  // namespace insanity

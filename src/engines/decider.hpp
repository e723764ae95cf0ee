#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "insanity/solve.hpp"
#include "support/budget.hpp"
#include "support/effort.hpp"

namespace insanity {

/// An engine at work on one puzzle. It works in slices, so that several can take turns.
class Decider {
 public:
  virtual ~Decider() = default;

  /// Works on for about `effort`. Gives nothing while the puzzle is open, and a result, whose
  /// tower is not yet verified, only once. Throws `Stopped` when the budget runs out.
  virtual std::optional<Result> advance(Effort effort, const Budget& budget) = 0;
};

inline Result solved(Engine engine, Tower tower) {
  return {.status = Status::solved, .tower = std::move(tower), .engine = engine};
}

inline Result unsolvable(Engine engine, std::string reason) {
  return {.status = Status::unsolvable, .reason = std::move(reason), .engine = engine};
}

}  // namespace insanity

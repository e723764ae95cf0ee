#pragma once

#include <memory>
#include <optional>

#include "puzzle/finding.hpp"
#include "support/budget.hpp"
#include "support/effort.hpp"

namespace insanity {

/// An engine at work on one puzzle. It works in slices, so that several can take turns.
class Decider {
 public:
  virtual ~Decider() = default;

  /// Works on for about `effort`. Gives nothing while the puzzle is open, and a finding
  /// only once. Throws `Stopped` when the budget runs out.
  virtual std::optional<Finding> advance(Effort effort, const Budget& budget) = 0;
};

}  // namespace insanity

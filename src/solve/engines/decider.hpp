#pragma once

#include <memory>
#include <optional>

#include "puzzle/finding.hpp"
#include "support/budget.hpp"
#include "support/tuning.hpp"

namespace insanity {

/// How a method is getting on. It must follow from counted work alone, so that runs repeat.
struct Outlook {
  /// The share of a full turn that it is worth, from 0 to 1.
  double promise = 1;
  /// For a method that will finish, the part of its work that is done, if it can tell yet.
  std::optional<double> done{};
};

/// An engine at work on one puzzle. It works in slices, so that several can take turns.
class Decider {
 public:
  virtual ~Decider() = default;

  /// Works on for about `effort`. Gives nothing while the puzzle is open, and a finding
  /// only once. Throws `Stopped` when the budget runs out.
  virtual std::optional<Finding> advance(Effort effort, const Budget& budget) = 0;

  [[nodiscard]] virtual Outlook outlook() const { return {}; }
};

}  // namespace insanity

#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "sat/formula.hpp"
#include "support/budget.hpp"

namespace insanity::sat {

/// The linked solver, loaded with one formula.
class CryptoMiniSat {
 public:
  /// Uses the budget's threads, unless the formula is large. Seed 0 keeps the solver's own choice
  /// of polarities.
  CryptoMiniSat(const Formula& formula, std::uint64_t seed, const Budget& budget);
  ~CryptoMiniSat();

  /// Gives `unknown` after `max_conflicts`; a later call goes on with all that it has learned.
  /// Throws `Stopped` when the budget runs out.
  Answer solve(const Budget& budget, std::uint64_t max_conflicts);

  static std::string version();

 private:
  struct State;

  explicit CryptoMiniSat(std::size_t primary_variables);

  std::shared_ptr<State> state_;
  std::size_t primary_variables_;
};

}  // namespace insanity::sat

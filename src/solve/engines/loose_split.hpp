#pragma once

#include <optional>
#include <vector>

#include "puzzle/factor_pair.hpp"
#include "search/gf2/kernel.hpp"
#include "solve/engines/beliefs.hpp"
#include "support/budget.hpp"

namespace insanity {

/// A guess at the hidden edges that is right nearly everywhere.
class LooseGuess {
 public:
  /// The graph must outlive this.
  LooseGuess(const PairGraph& graph, const Beliefs& beliefs);

  /// The colors that do not surely show four ends. Each costs a parity equation.
  [[nodiscard]] std::size_t open_colors() const { return open_colors_; }
  /// Whether they are few enough for `split`.
  [[nodiscard]] bool within_reach() const;
  [[nodiscard]] std::uint64_t fingerprint() const;

  /// Axes that give nearly all of the other colors two ends on each, if parity and linearization
  /// find some. The open colors may be crowded.
  [[nodiscard]] std::optional<FactorPair> split(const Budget& budget) const;

 private:
  [[nodiscard]] DegreeBounds closed_bounds() const;
  [[nodiscard]] std::vector<gf2::Unequal> unequal_ends() const;

  const PairGraph& graph_;
  Selection hidden_;
  std::vector<bool> closed_;
  std::size_t open_colors_ = 0;
};

}  // namespace insanity

#pragma once

#include <vector>

#include "puzzle/placements.hpp"
#include "support/budget.hpp"

namespace insanity::mend {

/// A lower bound on the cost, by Lagrangian relaxation. Give each slot a weight from 0 to 1. A slot
/// costs at least its weight times how far its load is above its room, which is a sum over the
/// pieces. So a layout costs at least what the pieces' lightest options weigh, less what the slots
/// have room for. Invariant: floating point only chooses the weights, and the sum is in integers.
class Relaxation {
 public:
  /// The placements must outlive this.
  explicit Relaxation(const Placements& placements);

  /// Improves the weights by steps of Nesterov's method, with each piece spread over its `allowed`
  /// options that are within `softness` of its lightest.
  Effort improve(std::span<const OptionSet> allowed, int rounds, float softness,
                 const Budget& budget);

  /// No layout within `allowed` costs less than this. Requires that each piece has an option.
  [[nodiscard]] int bound(std::span<const OptionSet> allowed, const Budget& budget) const;

  /// Bars the options that no layout within `allowed` of at most `most_cost` has. Tells whether one
  /// may be left.
  [[nodiscard]] bool prune(std::span<OptionSet> allowed, int most_cost, const Budget& budget) const;

  /// What the piece adds to the bound, in some unit.
  [[nodiscard]] std::int64_t lightest(std::size_t piece, OptionSet allowed) const;

  /// An option's part of its piece, in the last round.
  [[nodiscard]] float share(std::size_t piece, Option option) const {
    return shares_.empty() ? 0 : shares_[(piece * placements_.options()) + option];
  }
  void keep_shares() { shares_.resize(placements_.pieces() * placements_.options()); }

  std::vector<float>& weights() { return weights_; }

 private:
  void spread(std::size_t piece, OptionSet allowed, float softness);
  [[nodiscard]] std::int64_t weigh(std::size_t piece, Option option) const;
  [[nodiscard]] std::int64_t exact_sum(std::span<const OptionSet> allowed,
                                       const Budget& budget) const;

  const Placements& placements_;
  /// For each slot: its weight, the one that momentum carries it to, its load, and its step.
  std::vector<float> weights_, ahead_, loads_, steps_;
  std::vector<float> shares_;
};

}  // namespace insanity::mend

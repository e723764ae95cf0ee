#pragma once

#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "search/bounds/degree_bounds.hpp"
#include "search/gf2/kernel.hpp"

namespace insanity {

/// For bounds that allow each cube one or two edges. A cube is then one bit, and a color with an
/// exact bound is an equation over GF(2). Variable 0 is the constant 1, and variable c + 1 is set
/// when cube c takes its later edge.
class ParityEquations {
 public:
  /// The bounds must outlive this.
  ParityEquations(const PairGraph& graph, const DegreeBounds& bounds);

  [[nodiscard]] const Groups& rows() const& { return rows_; }
  [[nodiscard]] Groups rows() && { return std::move(rows_); }

  /// Whether the constant can be 1. It is then the kernel's first choice.
  static bool solvable(const gf2::Kernel& kernel) { return kernel.forms.front() != 0; }

  /// The edge that a cube takes under the kernel's `choices`.
  static Slot slot(const DegreeBounds& bounds, const gf2::Kernel& kernel, gf2::Word choices,
                   std::size_t cube) {
    const SlotSet allowed = bounds.allowed[cube];
    const bool later = std::popcount(kernel.forms[cube + 1] & choices) % 2 != 0;
    return static_cast<Slot>(later ? std::bit_width(allowed) - 1 : std::countr_zero(allowed));
  }
  static Selection selection(const DegreeBounds& bounds, const gf2::Kernel& kernel,
                             gf2::Word choices);

  /// Colors whose equations add up to 0 = 1, if some are found.
  [[nodiscard]] std::optional<std::vector<Color>> find_contradiction(const Budget& budget) const;

 private:
  const DegreeBounds& bounds_;
  /// One for each decided cube, and then one for each of `colors_`.
  Groups rows_;
  std::vector<Color> colors_;
};

}  // namespace insanity

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "support/budget.hpp"
#include "support/groups.hpp"

namespace insanity::gf2 {

/// 64 values over GF(2), side by side.
using Word = std::uint64_t;

/// A sparse homogeneous system, peeled: structured Gaussian elimination (LaMacchia and Odlyzko,
/// Crypto 1990). An equation with one unknown left defines that unknown.
/// When there is none, some unknown is made an input. The equations left over are the outputs, and
/// the solutions are the inputs that make them all zero. That map from inputs to outputs, the core,
/// is dense as a matrix, but as a circuit it is as sparse as the system.
///
/// Its wires are the inputs, then a zero, then the gates, of which the last are the outputs.
class Circuit {
 public:
  /// Each equation lists different variables, whose sum is zero.
  Circuit(const Groups& equations, std::size_t variable_count, const Budget& budget);

  [[nodiscard]] std::size_t input_count() const { return input_count_; }
  [[nodiscard]] std::size_t output_count() const { return output_count_; }
  [[nodiscard]] std::size_t wire_count() const { return input_count_ + 1 + gates_.size(); }

  /// Computes all wires from the inputs.
  void forward(std::span<Word> wires) const;

  /// The transposed map: computes the inputs from the outputs.
  void backward(std::span<Word> wires) const;

  /// The value of every variable, given the inputs.
  [[nodiscard]] std::vector<Word> variables(std::vector<Word> inputs) const;

 private:
  /// The sum of four wires. A fixed width leaves the loops without a branch to mispredict.
  using Gate = std::array<std::uint32_t, 4>;

  Gate gate_for(std::span<const std::uint32_t> variables);

  std::size_t input_count_ = 0;
  std::size_t output_count_ = 0;
  std::vector<Gate> gates_;
  std::vector<std::uint32_t> wire_of_;
};

}  // namespace insanity::gf2

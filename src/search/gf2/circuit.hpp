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

/// Independent vectors, 64 to a slice. A slice has a word for each coordinate, with a bit for each
/// of its vectors. There is always a slice.
struct Basis {
  std::vector<std::vector<Word>> slices{};
  std::size_t dimensions = 0;
};

/// 128 values. Evaluating a circuit waits on memory, so they cost little more than 64.
using Wire [[gnu::vector_size(16)]] = Word;

/// A sparse homogeneous system, peeled: structured Gaussian elimination (LaMacchia and Odlyzko,
/// Crypto 1990). An equation with one unknown left defines that unknown.
/// When there is none, some unknown is made an input. The equations left over are the outputs, and
/// the solutions are the inputs that make them all zero. That map from inputs to outputs, the core,
/// is dense as a matrix, but as a circuit it is as sparse as the system.
///
/// Its wires are the inputs, a zero, those that gates share, and last the outputs.
class Circuit {
 public:
  /// Each equation lists different variables, whose sum is zero.
  Circuit(const Groups& equations, std::size_t variable_count, const Budget& budget);

  [[nodiscard]] std::size_t input_count() const { return input_count_; }
  [[nodiscard]] std::size_t output_count() const { return output_count_; }
  [[nodiscard]] std::size_t wire_count() const { return wire_count_; }

  /// Computes the outputs from the inputs.
  void forward(std::span<Wire> wires) const;

  /// The circuit of the transposed map. Running this one backward would do, but reading at random
  /// is faster than adding at random.
  [[nodiscard]] Circuit transposed() const;

  /// The value of every variable, given the inputs.
  [[nodiscard]] Basis variables(Basis inputs) const;

 private:
  /// Sets a wire to the sum of four. A fixed width leaves the loops without a branch to mispredict.
  struct Gate {
    std::array<std::uint32_t, 4> terms;
    std::uint32_t sum;
  };

  Circuit() = default;

  std::uint32_t add_gate(std::span<const std::uint32_t> variables);
  void share_wires(std::span<const std::uint32_t> outputs);
  static void evaluate(const Gate& gate, std::span<Wire> wires);

  std::size_t input_count_ = 0;
  std::size_t output_count_ = 0;
  std::uint32_t wire_count_ = 0;
  std::vector<Gate> gates_;
  /// For each variable, its input, or its gate counted on from the zero wire.
  std::vector<std::uint32_t> value_of_;
};

}  // namespace insanity::gf2

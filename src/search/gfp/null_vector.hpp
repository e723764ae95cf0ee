#pragma once

#include <cstdint>
#include <span>
#include <vector>
#include "support/random.hpp"

// Arithmetic modulo a prime.
namespace insanity::gfp {

using Residue = std::uint32_t;

/// One more than a multiple of every number up to 12, so it has roots of unity of those orders. It
/// is under 2^29, so 64 products can be summed before they are reduced.
inline constexpr std::uint64_t prime = 536'853'241;

constexpr Residue reduce(std::uint64_t number) {
  return static_cast<Residue>(number % prime);
}

constexpr Residue times(std::uint64_t a, Residue b) {
  return reduce(a * b);
}

constexpr Residue power(Residue base, std::uint64_t exponent) {
  Residue result = 1;
  for (; exponent > 0; exponent /= 2, base = times(base, base)) {
    if (exponent % 2 != 0) result = times(result, base);
  }
  return result;
}

constexpr Residue inverse(Residue unit) {
  return power(unit, prime - 2);
}

/// An element whose order is just this, from 1 to 12.
constexpr Residue root_of_unity(std::uint64_t order) {
  constexpr Residue no_small_power = 19;  // It is no square, cube, 5th, 7th or 11th power.
  return power(no_small_power, (prime - 1) / order);
}

struct Entry {
  std::uint32_t row;
  std::uint32_t column;
  Residue value;
};

/// Finds a random vector in the kernel of a sparse square matrix A, in linear memory and quadratic
/// time, by conjugate gradients on the symmetric A'DA (LaMacchia and Odlyzko, Crypto 1990). With a
/// random diagonal D and randomly scaled columns, that has the same kernel, and the method breaks
/// down with a chance of about the size over the prime (Eberly and Kaltofen, ISSAC 1997).
class NullVectorSearch {
 public:
  /// Every row and every column has the same number of entries, at most 64.
  NullVectorSearch(std::size_t size, std::span<const Entry> entries, Random& random);

  /// Returns false once it has ended, which takes at most a step for each row.
  bool step();

  /// Once it has ended. This is zero if the kernel is, and is not in the kernel after a breakdown.
  [[nodiscard]] std::vector<Residue> solution() const;

 private:
  struct Term {
    std::uint32_t index;
    Residue factor;
  };

  void multiply(std::span<const Term> matrix, std::span<const Residue> in,
                std::span<Residue> out) const;
  void apply(std::span<const Residue> in, std::span<Residue> out);

  std::size_t width_;
  std::vector<Term> rows_, columns_;
  std::vector<Residue> scales_, guess_, residual_, direction_, image_, between_;
  Residue residual_square_ = 0;
};

}  // namespace insanity::gfp

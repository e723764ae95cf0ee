#pragma once

#include <span>
#include <vector>

#include "search/gfp/field.hpp"
#include "support/random.hpp"

namespace insanity::gfp {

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

#pragma once

#include <gmpxx.h>
#include <cstddef>
#include <string>
#include <vector>
#include "insanity/puzzle.hpp"

namespace insanity {

/// A root of q pi^a e^b, for a rational q. In this form it is plain whether the factors cancel to
/// a rational, which no approximation could tell.
class Constant {
 public:
  /// Reads a product such as `17*pi^6` or `sqrt(2e)`. Throws `InputError` for anything else.
  explicit Constant(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// A lower or an upper bound with about `bits` significant bits. A rational is exact.
  [[nodiscard]] mpq_class bound(long bits, bool upper) const;

 private:
  std::string text_;
  unsigned long degree_ = 1;
  mpq_class rational_ = 1;
  long pi_power_ = 0;
  long e_power_ = 0;
};

/// The first `count` of floor(i x) mod `modulus`, exactly, for i from 1 up. With `skip_full`, a
/// value that has had its even share of `count` is skipped; `InputError` is thrown if the others
/// do not come.
std::vector<Color> floor_multiples(const Constant& x, std::size_t count, std::size_t modulus,
                                   bool skip_full);

}  // namespace insanity

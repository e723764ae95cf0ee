#pragma once

#include <gmpxx.h>

#include <string>
#include <string_view>

namespace insanity {

/// A real number of the form sqrt(q) pi^a e^b, for a rational q. In this form it is plain whether
/// the factors cancel to a rational, which no approximation could tell.
class Constant {
 public:
  /// Reads a product such as `17*pi^6`. Throws `InputError` for anything else.
  explicit Constant(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// A lower or an upper bound with about `bits` significant bits. A rational is exact.
  [[nodiscard]] mpq_class bound(long bits, bool upper) const;

 private:
  [[noreturn]] void fail(std::string_view cause) const;
  void take_factor(std::string_view& rest, int sign);
  int take_exponent(std::string_view& rest) const;

  std::string text_;
  mpq_class square_ = 1;
  int pi_power_ = 0;
  int e_power_ = 0;
};

}  // namespace insanity

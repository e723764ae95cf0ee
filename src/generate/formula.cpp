#include "generate/formula.hpp"

#include <fmt/format.h>
#include <gmpxx.h>
#include <mpfr.h>

#include <optional>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<mpq_class> parse_decimal(std::string text) {
  mpz_class denominator = 1;
  if (const std::size_t point = text.find('.'); point != std::string::npos) {
    text.erase(point, 1);
    mpz_ui_pow_ui(denominator.get_mpz_t(), 10, text.size() - point);
  }
  if (!is_digits(text)) return std::nullopt;
  return mpq_class(mpz_class(text, 10), denominator);
}

/// The constant to `bits` significant bits, rounded down or up. A decimal is exact.
mpq_class approximate(const std::string& constant, mpfr_prec_t bits, mpfr_rnd_t rounding) {
  if (const auto decimal = parse_decimal(constant)) return *decimal;
  const bool is_root = constant.starts_with("sqrt") && is_digits(constant.substr(4));
  if (!is_root && constant != "pi" && constant != "e") {
    throw InputError(
        fmt::format("--constant: {} is not pi, e, a root such as sqrt2, or a decimal such as 1.618",
                    quote(constant)));
  }
  mpfr_t value;
  mpfr_init2(value, bits);
  if (is_root) {
    mpfr_set_str(value, constant.substr(4).c_str(), 10, rounding);
    mpfr_sqrt(value, value, rounding);
  } else if (constant == "pi") {
    mpfr_const_pi(value, rounding);
  } else {
    mpfr_set_str(value, "1", 10, rounding);
    mpfr_exp(value, value, rounding);
  }
  mpq_class fraction;
  mpfr_get_q(fraction.get_mpq_t(), value);
  mpfr_clear(value);
  return fraction;
}

std::vector<Color> floor_multiples_of(const mpq_class& x, std::size_t count, std::size_t modulus) {
  const mpz_class whole = x.get_num() / x.get_den();
  const mpz_class part = x.get_num() % x.get_den();
  const std::size_t step = mpz_fdiv_ui(whole.get_mpz_t(), modulus);
  std::vector<Color> floors(count);
  mpz_class remainder = 0;
  std::size_t sum = 0;
  for (Color& floor : floors) {
    remainder += part;
    const bool carry = remainder >= x.get_den();
    if (carry) remainder -= x.get_den();
    sum = (sum + step + (carry ? 1 : 0)) % modulus;
    floor = static_cast<Color>(sum);
  }
  return floors;
}

}  // namespace

// If two close bounds of x give the same floors, so does x. They do in the end, since no multiple
// of an irrational is whole, and the root of a square becomes exact.
std::vector<Color> floor_multiples(const std::string& constant, std::size_t count,
                                   std::size_t modulus) {
  for (mpfr_prec_t bits = 128 + (4 * std::ssize(constant));; bits *= 2) {
    auto floors = floor_multiples_of(approximate(constant, bits, MPFR_RNDD), count, modulus);
    if (floors == floor_multiples_of(approximate(constant, bits, MPFR_RNDU), count, modulus)) {
      return floors;
    }
  }
}

}  // namespace insanity

#include "make/generate/constant.hpp"

#include <fmt/format.h>
#include <mpfr.h>

#include <optional>
#include <utility>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Each of these keeps the numbers small enough to compute with.
constexpr int max_exponent = 1000;
constexpr int max_factors = 20;

bool skip(std::string_view& rest, std::string_view start) {
  if (!rest.starts_with(start)) return false;
  rest.remove_prefix(start.size());
  return true;
}

std::string_view take_any_of(std::string_view& rest, std::string_view characters) {
  const std::string_view taken = rest.substr(0, rest.find_first_not_of(characters));
  rest.remove_prefix(taken.size());
  return taken;
}

std::optional<mpq_class> take_decimal(std::string_view& rest) {
  std::string digits(take_any_of(rest, "0123456789."));
  mpz_class denominator = 1;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    mpz_ui_pow_ui(denominator.get_mpz_t(), 10, digits.size() - point);
  }
  if (digits.empty() || digits.find('.') != std::string::npos) return std::nullopt;
  return mpq_class(mpz_class(digits, 10)) / denominator;
}

/// Multiplies by pi or e to a power, with every rounding in the given direction.
void multiply(mpfr_t product, bool pi, int power, bool upper) {
  const mpfr_rnd_t rounding = upper ? MPFR_RNDU : MPFR_RNDD;
  const mpfr_rnd_t base_rounding = upper == (power > 0) ? MPFR_RNDU : MPFR_RNDD;
  mpfr_t factor;
  mpfr_init2(factor, mpfr_get_prec(product));
  mpfr_set_str(factor, "1", 10, rounding);
  if (pi) mpfr_const_pi(factor, base_rounding);
  if (!pi) mpfr_exp(factor, factor, base_rounding);
  mpfr_pow_si(factor, factor, power, rounding);
  mpfr_mul(product, product, factor, rounding);
  mpfr_clear(factor);
}

}  // namespace

Constant::Constant(std::string text) : text_(std::move(text)) {
  std::string_view rest = text_;
  int sign = 1;
  for (int factors = 1;; ++factors) {
    take_any_of(rest, " ");
    take_factor(rest, sign);
    take_any_of(rest, " ");
    if (rest.empty()) return;
    if (factors == max_factors) fail("has too many factors");
    const bool divided = sign < 0;
    sign = skip(rest, "/") ? -1 : 1;
    if (sign < 0 || skip(rest, "*")) continue;
    // People disagree about `1/2pi`, and `1e5` is not meant as a product.
    if (rest.find_first_of("0123456789.") == 0)
      fail("needs a * before a number, and takes no exponent such as 1e5");
    if (divided && rest.find_first_of("pes") == 0) fail("needs a * or a / after a divisor");
  }
}

void Constant::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: {} {}", mention("constant"), quote(text_), cause));
}

void Constant::take_factor(std::string_view& rest, int sign) {
  for (const auto& [name, power] : {std::pair{"pi", &pi_power_}, std::pair{"e", &e_power_}}) {
    if (!skip(rest, name)) continue;
    *power += sign * take_exponent(rest);
    return;
  }
  const bool root = skip(rest, "sqrt");
  const bool bracket = root && skip(rest, "(");
  const std::optional<mpq_class> number = take_decimal(rest);
  if (!number || (bracket && !skip(rest, ")"))) {
    fail(
        "is not pi, e, a root such as sqrt2, a decimal such as 1.618, or a product of their powers "
        "such as 17*pi^6");
  }
  const int power = sign * take_exponent(rest) * (root ? 1 : 2);
  if (power < 0 && *number == 0) fail("divides by zero");
  mpq_class factor;
  mpz_pow_ui(factor.get_num_mpz_t(), number->get_num_mpz_t(), std::abs(power));
  mpz_pow_ui(factor.get_den_mpz_t(), number->get_den_mpz_t(), std::abs(power));
  square_ *= power < 0 ? mpq_class(1 / factor) : factor;
}

int Constant::take_exponent(std::string_view& rest) const {
  if (!skip(rest, "^") && !skip(rest, "**")) return 1;
  const auto exponent = parse_number<int>(take_any_of(rest, "-0123456789."));
  if (!exponent || *exponent < -max_exponent || *exponent > max_exponent)
    fail(fmt::format("needs a whole exponent from -{0} to {0}", max_exponent));
  return *exponent;
}

mpq_class Constant::bound(long bits, bool upper) const {
  if (pi_power_ == 0 && e_power_ == 0 && mpz_perfect_square_p(square_.get_num_mpz_t()) != 0 &&
      mpz_perfect_square_p(square_.get_den_mpz_t()) != 0) {
    return {sqrt(square_.get_num()), sqrt(square_.get_den())};
  }
  const mpfr_rnd_t rounding = upper ? MPFR_RNDU : MPFR_RNDD;
  mpfr_t value;
  mpfr_init2(value, bits);
  mpfr_set_q(value, square_.get_mpq_t(), rounding);
  mpfr_sqrt(value, value, rounding);
  multiply(value, true, pi_power_, upper);
  multiply(value, false, e_power_, upper);
  mpq_class fraction;
  mpfr_get_q(fraction.get_mpq_t(), value);
  mpfr_clear(value);
  return fraction;
}

}  // namespace insanity

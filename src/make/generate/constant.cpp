#include "make/generate/constant.hpp"

#include <fmt/format.h>
#include <mpfr.h>

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Each of these keeps the numbers small enough to compute with.
constexpr int max_exponent = 1000;
constexpr int max_degree = 100;
constexpr std::size_t max_factors = 20;
constexpr int max_nesting = 20;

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
void multiply(mpfr_t product, bool pi, long power, bool upper) {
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

/// A power of pi, of e, or of a number.
struct Factor {
  std::string_view name{};
  mpq_class number = 1;
  mpq_class exponent = 1;
};

/// Reads a constant's text, and multiplies out its roots and brackets.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  std::vector<Factor> read() {
    take_product(0);
    require(rest_.empty());
    return factors_;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {} {}", mention("constant"), quote(text_), cause));
  }

 private:
  void require(bool understood) const {
    if (understood) return;
    fail(
        "is not pi, e, a decimal such as 1.618, a root such as sqrt(e), or a product of their "
        "powers such as 17*pi^6");
  }

  void take_product(int nesting) {
    for (bool divided = false;;) {
      const std::size_t first = factors_.size();
      take_base(nesting);
      raise(first, take_exponent() * (divided ? -1 : 1));
      take_any_of(rest_, " ");
      if (rest_.empty() || rest_.starts_with(")")) return;
      const bool after_divisor = std::exchange(divided, skip(rest_, "/"));
      if (divided || skip(rest_, "*")) continue;
      // People disagree about `1/2pi`, and `1e5` is not meant as a product.
      if (rest_.find_first_of("0123456789.") == 0)
        fail("needs a * before a number, and takes no exponent such as 1e5");
      if (after_divisor && rest_.find_first_of("pesc(") == 0)
        fail("needs a * or a / after a divisor");
    }
  }

  void take_base(int nesting) {
    if (factors_.size() == max_factors) fail("has too many factors");
    if (nesting == max_nesting) fail("is nested too deeply");
    take_any_of(rest_, " ");
    for (const auto& [name, degree] : {std::pair{"sqrt", 2}, std::pair{"cbrt", 3}}) {
      if (!skip(rest_, name)) continue;
      const std::size_t first = factors_.size();
      take_base(nesting + 1);
      raise(first, mpq_class(1, degree));
      return;
    }
    for (const std::string_view name : {"pi", "e"}) {
      if (!skip(rest_, name)) continue;
      factors_.push_back({.name = name});
      return;
    }
    if (skip(rest_, "(")) {
      take_product(nesting + 1);
      require(skip(rest_, ")"));
    } else {
      const std::optional<mpq_class> number = take_decimal(rest_);
      require(number.has_value());
      factors_.push_back({.number = number.value_or(0)});
    }
  }

  /// A fraction needs brackets, since `e^1/2` is half of e.
  mpq_class take_exponent() {
    if (!skip(rest_, "^") && !skip(rest_, "**")) return 1;
    const bool bracket = skip(rest_, "(");
    const int sign = skip(rest_, "-") ? -1 : 1;
    const auto above = take_decimal(rest_);
    const auto below = bracket && skip(rest_, "/") ? take_decimal(rest_) : mpq_class(1);
    if (!above || !below || *below == 0 || (bracket && !skip(rest_, ")")))
      fail("needs an exponent such as 2, -1, 0.5 or (1/3)");
    return sign * *above / *below;
  }

  void raise(std::size_t first, const mpq_class& exponent) {
    for (Factor& factor : std::span(factors_).subspan(first)) {
      factor.exponent *= exponent;
      if (factor.exponent < 0 && factor.number == 0) fail("divides by zero");
    }
  }

  std::string_view text_;
  std::string_view rest_;
  std::vector<Factor> factors_;
};

}  // namespace

Constant::Constant(std::string text) : text_(std::move(text)) {
  Parser parser(text_);
  const std::vector<Factor> factors = parser.read();
  mpz_class degree = 1;
  for (const Factor& factor : factors) degree = lcm(degree, factor.exponent.get_den());
  if (degree > max_degree) parser.fail(fmt::format("needs a root of degree over {}", max_degree));
  degree_ = degree.get_ui();
  for (const auto& [name, number, exponent] : factors) {
    if (abs(exponent) > max_exponent)
      parser.fail(fmt::format("needs exponents from -{0} to {0}", max_exponent));
    const long power = mpz_class(exponent * degree).get_si();
    if (name == "pi") pi_power_ += power;
    if (name == "e") e_power_ += power;
    mpq_class raised;
    mpz_pow_ui(raised.get_num_mpz_t(), number.get_num_mpz_t(), std::abs(power));
    mpz_pow_ui(raised.get_den_mpz_t(), number.get_den_mpz_t(), std::abs(power));
    rational_ *= power < 0 ? mpq_class(1 / raised) : raised;
  }
}

mpq_class Constant::bound(long bits, bool upper) const {
  mpq_class fraction;
  if (pi_power_ == 0 && e_power_ == 0 &&
      mpz_root(fraction.get_num_mpz_t(), rational_.get_num_mpz_t(), degree_) != 0 &&
      mpz_root(fraction.get_den_mpz_t(), rational_.get_den_mpz_t(), degree_) != 0) {
    return fraction;
  }
  const mpfr_rnd_t rounding = upper ? MPFR_RNDU : MPFR_RNDD;
  mpfr_t value;
  mpfr_init2(value, bits);
  mpfr_set_q(value, rational_.get_mpq_t(), rounding);
  multiply(value, true, pi_power_, upper);
  multiply(value, false, e_power_, upper);
  mpfr_rootn_ui(value, value, degree_, rounding);
  mpfr_get_q(fraction.get_mpq_t(), value);
  mpfr_clear(value);
  return fraction;
}

}  // namespace insanity

#include "make/generate/constant.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Steps through the multiples of a rational.
struct Multiples {
  explicit Multiples(const mpq_class& x)
      : whole(x.get_num() / x.get_den()), part(x.get_num() % x.get_den()), unit(x.get_den()) {}

  /// Whether the next multiple's floor is up by one more than `whole`.
  bool carries() {
    remainder += part;
    if (remainder < unit) return false;
    remainder -= unit;
    return true;
  }

  mpz_class whole, part, unit;
  mpz_class remainder = 0;
};

/// Nothing if the two bounds of x differ in some floor.
std::optional<std::vector<Color>> floors_between(const Constant& x, long bits, std::size_t count,
                                                 std::size_t modulus, std::size_t share) {
  // A rational can miss a value forever. An irrational needs a few terms a face, unless it is
  // very near such a rational.
  const std::size_t most_terms = 20'000'000 + (50 * count);
  Multiples lower(x.bound(bits, false));
  Multiples upper(x.bound(bits, true));
  if (lower.whole != upper.whole) return std::nullopt;
  const std::size_t step = mpz_fdiv_ui(lower.whole.get_mpz_t(), modulus);
  std::vector<Color> floors;
  floors.reserve(count);
  std::vector<std::size_t> uses(modulus);
  for (std::size_t terms = 0, sum = 0; floors.size() < count; ++terms) {
    if (terms == most_terms) {
      throw InputError(
          fmt::format("{}: after {} of {}, color {} is still on too few faces; try another {}",
                      mention("skip_full"), count_of(terms, "term"), quote(x.text()),
                      std::ranges::min_element(uses) - uses.begin() + 1, mention("constant")));
    }
    const bool carry = lower.carries();
    if (carry != upper.carries()) return std::nullopt;
    sum = (sum + step + (carry ? 1 : 0)) % modulus;
    if (uses[sum]++ < share) floors.push_back(static_cast<Color>(sum));
  }
  return floors;
}

}  // namespace

// If two bounds of x give the same floors, so does x. They do in the end, since no multiple of an
// irrational is whole, and a rational is its own bound.
std::vector<Color> floor_multiples(const Constant& x, std::size_t count, std::size_t modulus,
                                   bool skip_full) {
  for (long bits = 128;; bits *= 2) {
    if (auto floors = floors_between(x, bits, count, modulus, skip_full ? count / modulus : count))
      return std::move(*floors);
  }
}

}  // namespace insanity

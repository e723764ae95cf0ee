#include "search/gfp/null_vector.hpp"

#include <algorithm>

#include "support/invariant.hpp"

namespace insanity::gfp {
namespace {

constexpr std::size_t most_summed = 63;

Residue dot(std::span<const Residue> a, std::span<const Residue> b) {
  std::uint64_t sum = 0;
  for (std::size_t first = 0; first < a.size(); first += most_summed) {
    for (std::size_t at = first; at < std::min(first + most_summed, a.size()); ++at)
      sum += std::uint64_t{a[at]} * b[at];
    sum = reduce(sum);
  }
  return reduce(sum);
}

/// Sets `sum` to `base` plus `factor` times `term`. With the quotient of `factor` taken once, no
/// step needs a division, and the loop is vectorized (Shoup's method).
void add_multiple(std::span<Residue> sum, std::span<const Residue> base, Residue factor,
                  std::span<const Residue> term) {
  constexpr auto modulus = static_cast<Residue>(prime);
  const auto quotient = static_cast<Residue>((std::uint64_t{factor} << 32) / prime);
  for (std::size_t at = 0; at < sum.size(); ++at) {
    const auto multiples = static_cast<Residue>((std::uint64_t{quotient} * term[at]) >> 32);
    Residue value = base[at] + (factor * term[at]) - (multiples * modulus);
    value -= value >= 2 * modulus ? 2 * modulus : 0;
    sum[at] = value - (value >= modulus ? modulus : 0);
  }
}

std::vector<Residue> random_units(std::size_t count, Random& random) {
  std::vector<Residue> units(count);
  for (Residue& unit : units) unit = 1 + random.below(prime - 1);
  return units;
}

}  // namespace

NullVectorSearch::NullVectorSearch(std::size_t size, std::span<const Entry> entries, Random& random)
    : width_(entries.size() / size),
      rows_(entries.size()),
      columns_(entries.size()),
      scales_(random_units(size, random)),
      guess_(random_units(size, random)),
      residual_(size),
      image_(size),
      between_(size) {
  const std::vector<Residue> diagonal = random_units(size, random);
  std::vector<std::size_t> in_row(size);
  std::vector<std::size_t> in_column(size);
  for (const auto [row, column, value] : entries) {
    ensure(in_row[row] < width_ && in_column[column] < width_, "the matrix is regular");
    const Residue scaled = times(value, scales_[column]);
    rows_[(row * width_) + in_row[row]++] = {column, scaled};
    columns_[(column * width_) + in_column[column]++] = {row, times(scaled, diagonal[row])};
  }
  apply(guess_, residual_);
  direction_ = residual_;
  residual_square_ = dot(residual_, residual_);
}

void NullVectorSearch::multiply(std::span<const Term> matrix, std::span<const Residue> in,
                                std::span<Residue> out) const {
  const Term* term = matrix.data();
  for (Residue& result : out) {
    std::uint64_t sum = 0;
#pragma GCC unroll 4
    for (const Term* end = term + width_; term != end; ++term)
      sum += std::uint64_t{term->factor} * in[term->index];
    result = reduce(sum);
  }
}

void NullVectorSearch::apply(std::span<const Residue> in, std::span<Residue> out) {
  multiply(rows_, in, between_);
  multiply(columns_, between_, out);
}

// Invariant: the residual is the guess's image, and is orthogonal to all earlier directions.
bool NullVectorSearch::step() {
  if (residual_square_ == 0) return false;
  apply(direction_, image_);
  const Residue curvature = dot(direction_, image_);
  if (curvature == 0) return false;
  const Residue length = times(prime - residual_square_, inverse(curvature));
  add_multiple(guess_, guess_, length, direction_);
  add_multiple(residual_, residual_, length, image_);
  const Residue square = dot(residual_, residual_);
  add_multiple(direction_, residual_, times(square, inverse(residual_square_)), direction_);
  residual_square_ = square;
  return true;
}

std::vector<Residue> NullVectorSearch::solution() const {
  std::vector<Residue> values(guess_.size());
  std::ranges::transform(guess_, scales_, values.begin(), times);
  return values;
}

}  // namespace insanity::gfp

#include "app/bench/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

namespace insanity::bench {
namespace {

constexpr double normal_975 = 1.959964;

/// Student's, to four digits, by Fisher's expansion.
double t_975(std::size_t freedom) {
  constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764};
  const auto n = static_cast<double>(freedom);
  return freedom <= few.size()
             ? few.at(freedom - 1)
             : normal_975 + ((2.37227 + ((2.8225 + ((2.5558 + (1.5895 / n)) / n)) / n)) / n);
}

}  // namespace

double interpolate(std::span<double> values, double share) {
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto upper = values.begin() + static_cast<std::ptrdiff_t>(std::ceil(rank));
  std::ranges::nth_element(values, upper);
  if (rank == std::ceil(rank)) return *upper;
  const double lower = *std::max_element(values.begin(), upper);
  return lower == *upper ? lower : lower + ((rank - std::floor(rank)) * (*upper - lower));
}

Observation quantile(std::span<const Observation> observations, double share) {
  std::vector<double> least;
  std::vector<double> most;
  for (const auto [value, censored] : observations) {
    least.push_back(value);
    most.push_back(censored ? std::numeric_limits<double>::infinity() : value);
  }
  const double bound = interpolate(least, share);
  return {.value = bound, .censored = bound != interpolate(most, share)};
}

Interval wilson_interval(std::size_t hits, std::size_t trials) {
  constexpr double square = normal_975 * normal_975;
  const auto k = static_cast<double>(hits);
  const auto n = static_cast<double>(trials);
  const double reach = normal_975 * std::sqrt((k * (n - k) / n) + (square / 4));
  return {.low = std::max(0.0, (k + (square / 2) - reach) / (n + square)),
          .high = std::min(1.0, (k + (square / 2) + reach) / (n + square))};
}

double small_sample_widening(std::size_t values, std::size_t groups) {
  const std::size_t freedom = values - groups;
  return std::sqrt(static_cast<double>(values) / static_cast<double>(freedom)) * t_975(freedom) /
         normal_975;
}

Factor geometric_mean(std::span<const double> ratios) {
  const auto count = static_cast<double>(ratios.size());
  double mean = 0;
  for (const double ratio : ratios) mean += std::log(ratio) / count;
  if (ratios.size() < 2) return {.factor = std::exp(mean)};
  double squares = 0;
  for (const double ratio : ratios) squares += std::pow(std::log(ratio) - mean, 2);
  const double reach = t_975(ratios.size() - 1) * std::sqrt(squares / (count - 1) / count);
  return {.factor = std::exp(mean),
          .interval = Interval{std::exp(mean - reach), std::exp(mean + reach)}};
}

}  // namespace insanity::bench

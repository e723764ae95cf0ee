#pragma once

#include <cstddef>
#include <optional>
#include <span>

// Statistics for measurements of which some are censored: only known to be above a value.
namespace insanity::bench {

struct Observation {
  double value = 0;
  bool censored = false;
};

/// The value with this share of the others below it, between the two nearest ranks. Requires a
/// value, and changes their order.
double interpolate(std::span<double> values, double share);

inline double median(std::span<double> values) {
  return interpolate(values, 0.5);
}

/// The same, but it is censored, and a lower bound, if the censored values could change it.
Observation quantile(std::span<const Observation> observations, double share);

struct Interval {
  double low = 0;
  double high = 0;
};

/// Wilson's 95% interval for a share.
Interval wilson_interval(std::size_t hits, std::size_t trials);

/// How much wider Student's 95% interval is than one that takes the scatter of these values, each
/// around the middle of its group, for the true scatter. Requires more values than groups.
double small_sample_widening(std::size_t values, std::size_t groups);

struct Factor {
  double factor = 1;
  /// At 95%, if there are enough samples for one.
  std::optional<Interval> interval{};
};

/// With Student's interval on the logarithms. Requires a ratio.
Factor geometric_mean(std::span<const double> ratios);

}  // namespace insanity::bench

#include "render/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace insanity {
namespace {

constexpr double most_ticks = 9;

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least) return multiple * power;
  }
  return 10 * power;
}

std::string power_of_ten(int exponent) {
  constexpr std::array<std::string_view, 10> raised{"⁰", "¹", "²", "³", "⁴",
                                                    "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string label = exponent < 0 ? "10⁻" : "10";
  for (const char digit : std::to_string(std::abs(exponent))) label += raised.at(digit - '0');
  return label;
}

}  // namespace

Scale::Scale(std::vector<double> values, bool logarithmic, bool whole) : logarithmic_(logarithmic) {
  if (logarithmic) std::erase_if(values, [](double value) { return value <= 0; });
  if (values.empty()) values.push_back(1);
  auto [least, most] = std::ranges::minmax(values);
  if (logarithmic) {
    least = std::floor(std::log10(least));
    most = std::max(least + 1, std::ceil(std::log10(most)));
  } else if (least == most) {
    least -= 1;
    most += 1;
  }
  const double step =
      std::max(round_step((most - least) / most_ticks), whole || logarithmic ? 1.0 : 0.0);
  // Without a margin, the marks at the ends would sit on the frame.
  const double margin = 0.03 * (most - least);
  low_ = least - margin;
  high_ = most + margin;
  const bool plain = least >= -4 && most <= 4;
  for (auto index = std::llround(std::ceil(low_ / step));
       static_cast<double>(index) * step <= high_; ++index) {
    const double at = static_cast<double>(index) * step;
    const double value = logarithmic ? std::pow(10, at) : at;
    ticks_.push_back({value, logarithmic && !plain ? power_of_ten(static_cast<int>(at))
                                                   : fmt::format("{:.9g}", value)});
  }
}

double Scale::share(double value) const {
  if (logarithmic_ && value <= 0) return 0;
  return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
}

}  // namespace insanity

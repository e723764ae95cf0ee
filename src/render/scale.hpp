#pragma once

#include <string>
#include <vector>

namespace insanity {

/// A range of values that has round ticks.
class Scale {
 public:
  /// Covers the values. On a logarithmic scale, those not above 0 go to its low end.
  Scale(std::vector<double> values, bool logarithmic, bool whole);

  /// From 0 at the low end to 1 at the high end.
  [[nodiscard]] double share(double value) const;

  struct Tick {
    double value;
    std::string label;
  };
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  bool logarithmic_;
  /// Exponents, on a logarithmic scale.
  double low_ = 0;
  double high_ = 1;
  std::vector<Tick> ticks_;
};

}  // namespace insanity

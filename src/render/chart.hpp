#pragma once

#include <optional>
#include <string>
#include <utility>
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

/// A coordinate of a mark. One that is `beyond` is drawn in a band outside the scale, so that it
/// cannot be read as a value.
struct Reading {
  double value = 0;
  bool beyond = false;
};

struct Mark {
  Reading x;
  Reading y;
  /// The ends of a vertical error bar.
  std::optional<std::pair<Reading, Reading>> bar{};
  bool hollow = false;
};

struct Series {
  std::string name;
  std::vector<Mark> marks{};
  bool joined = true;
};

struct ChartAxis {
  std::string label;
  bool logarithmic = false;
  /// Whether ticks fall on whole numbers only.
  bool whole = false;
  /// Values that the scale covers even if no mark has them.
  std::vector<double> covers{};
};

/// A plot for print: each series has its own marker and dashes as well as its own color.
struct Chart {
  std::string title{};
  ChartAxis x;
  ChartAxis y;
  std::vector<Series> series{};
  /// What the bands are called.
  std::string beyond{};
  /// Gives both axes one scale, and draws where they are equal.
  bool diagonal = false;
};

/// As SVG.
std::string draw_chart(const Chart& chart);

}  // namespace insanity

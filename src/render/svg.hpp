#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "insanity/palette.hpp"

namespace insanity {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] double dot(Point other) const { return (x * other.x) + (y * other.y); }
  [[nodiscard]] double length() const { return std::hypot(x, y); }
};

struct Pen {
  std::optional<Paint> fill{};
  Paint stroke{0x222222};
  double width = 1;
  /// The lengths of dashes and gaps, in turn. Empty for a solid line.
  std::string_view dashes{};
};

enum class Align : std::uint8_t { start, middle, end };

struct Font {
  double size = 14;
  Align align = Align::middle;
  Paint ink{0x222222};
  bool bold = false;
  /// Clockwise, in degrees.
  double turn = 0;
};

/// A picture on white. Text is always escaped, so a name can never become markup.
class Svg {
 public:
  void line(Point from, Point to, const Pen& pen);
  void polyline(std::span<const Point> points, const Pen& pen);
  void polygon(std::span<const Point> corners, const Pen& pen);
  void rectangle(Point corner, Point size, const Pen& pen);
  void circle(Point center, double radius, const Pen& pen);
  /// `at` is level with the middle of the letters.
  void text(Point at, std::string_view words, const Font& font = {});

  /// A name on a painted ground, made smaller if it is wider than `room`.
  void label(Point at, std::string_view name, Paint ground, double size, double room);

  /// The document. With a `unit` such as "mm", it prints at true size.
  [[nodiscard]] std::string finish(Point size, std::string_view title,
                                   std::string_view unit = "") const;

 private:
  void add_shape(std::string_view shape, const Pen& pen);

  std::string body_;
};

/// A safe guess at the width of `words` at font size 1.
double text_width(std::string_view words);

}  // namespace insanity

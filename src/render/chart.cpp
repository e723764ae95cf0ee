#include "render/chart.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "render/svg.hpp"

namespace insanity {
namespace {

constexpr double band_width = 30;
constexpr Paint paper{0xffffff};
constexpr Pen grid_pen{.stroke = {0xe4e4e4}};
constexpr Pen band_pen{.fill = Paint{0xf0f0f0}, .width = 0};

/// Dark enough to survive grayscale.
Paint series_paint(std::size_t index) {
  return line_paint(index).shaded(0.78);
}

/// There are 8 markers and 7 kinds of dashes, so 56 series differ without color.
Pen series_pen(std::size_t index) {
  constexpr std::array<std::string_view, 7> dashes{"",    "7 3",  "1.5 3",      "9 3 2 3",
                                                   "3 3", "13 4", "9 3 2 3 2 3"};
  return {.stroke = series_paint(index), .width = 1.6, .dashes = dashes.at(index % dashes.size())};
}

void draw_marker(Svg& svg, Point at, std::size_t index, bool hollow) {
  struct Outline {
    int corners;
    /// Where the first corner is, in turns from the top.
    double turn;
    double radius;
    /// Of every other corner, for a star.
    double inner_radius;
  };
  constexpr std::array<Outline, 8> outlines{{{20, 0, 3.8, 3.8},
                                             {4, 0.125, 4.8, 4.8},
                                             {3, 0, 5.2, 5.2},
                                             {4, 0, 5, 5},
                                             {3, 0.5, 5.2, 5.2},
                                             {10, 0, 6, 2.6},
                                             {3, 0.25, 5.2, 5.2},
                                             {8, 0.125, 6, 2}}};
  const Outline outline = outlines.at(index % outlines.size());
  std::vector<Point> corners;
  for (int corner = 0; corner < outline.corners; ++corner) {
    const double angle =
        2 * std::numbers::pi * (outline.turn + (static_cast<double>(corner) / outline.corners));
    corners.push_back(at + (Point{std::sin(angle), -std::cos(angle)} *
                            (corner % 2 == 0 ? outline.radius : outline.inner_radius)));
  }
  svg.polygon(
      corners,
      {.fill = hollow ? paper : series_paint(index), .stroke = series_paint(index), .width = 1.1});
}

/// What the marks have on one axis.
struct Extent {
  std::vector<double> values;
  bool beyond = false;

  void add(Reading reading) {
    if (!reading.beyond) values.push_back(reading.value);
    beyond = beyond || reading.beyond;
  }
};

Extent extent_of(const Chart& chart, bool vertical) {
  Extent extent{.values = (vertical ? chart.y : chart.x).covers};
  for (const Series& series : chart.series) {
    for (const Mark& mark : series.marks) {
      if (!vertical || chart.diagonal) extent.add(mark.x);
      if (vertical || chart.diagonal) extent.add(mark.y);
      if (!vertical || !mark.bar) continue;
      extent.add(mark.bar->first);
      extent.add(mark.bar->second);
    }
  }
  return extent;
}

class ChartPainter {
 public:
  ChartPainter(const Chart& chart, const Extent& x, const Extent& y)
      : chart_(chart),
        x_(x.values, chart.x.logarithmic, chart.x.whole),
        y_(y.values, chart.y.logarithmic, chart.y.whole),
        bands_{x.beyond ? band_width : 0, y.beyond ? band_width : 0},
        size_(chart.diagonal ? Point{360, 360} : Point{500, 320}),
        origin_{96, 46 + bands_.y + size_.y} {}

  std::string draw() && {
    draw_axes();
    double legend_width = 0;
    for (std::size_t index = 0; index < chart_.series.size(); ++index) {
      draw_series(index);
      const std::string& name = chart_.series[index].name;
      if (name.empty()) continue;
      const Point key = origin_ + Point{size_.x + bands_.x + 18,
                                        10 - size_.y + (22 * static_cast<double>(index))};
      if (chart_.series[index].joined) svg_.line(key, key + Point{44, 0}, series_pen(index));
      draw_marker(svg_, key + Point{22, 0}, index, !chart_.series[index].joined);
      svg_.text(key + Point{52, 0}, name, {.size = 13, .align = Align::start});
      legend_width = std::max(legend_width, 56 + (12 * text_width(name)));
    }
    svg_.text({origin_.x, 22}, chart_.title, {.size = 15, .align = Align::start, .bold = true});
    const double width =
        origin_.x + 24 + std::max(size_.x + bands_.x + legend_width, 14 * text_width(chart_.title));
    const double legend_end =
        origin_.y - size_.y + (22 * static_cast<double>(chart_.series.size() + 1));
    return svg_.finish({std::ceil(width), std::max(origin_.y + 58, legend_end)}, chart_.title);
  }

 private:
  /// `lane`, from 0 to 1, is where in a band the reading goes.
  [[nodiscard]] double x_of(Reading x, double lane = 0.5) const {
    return origin_.x + (x.beyond ? size_.x + (band_width * lane) : size_.x * x_.share(x.value));
  }
  [[nodiscard]] double y_of(Reading y, double lane = 0.5) const {
    return origin_.y - (y.beyond ? size_.y + (band_width * lane) : size_.y * y_.share(y.value));
  }

  void draw_axes() {
    const Point corner = origin_ - Point{0, size_.y};
    const Font left{.size = 12, .align = Align::end};
    if (bands_.y > 0) {
      svg_.rectangle(corner - Point{0, band_width}, {size_.x + bands_.x, band_width}, band_pen);
      svg_.text({origin_.x - 8, y_of({.beyond = true})}, chart_.beyond, left);
    }
    if (bands_.x > 0) {
      svg_.rectangle(corner + Point{size_.x, 0}, {band_width, size_.y}, band_pen);
      svg_.text({origin_.x + size_.x + 4, origin_.y + 32}, chart_.beyond, {.size = 12});
      svg_.line({x_of({.beyond = true}), origin_.y}, {x_of({.beyond = true}), origin_.y + 23}, {});
    }
    for (const auto& [value, label] : y_.ticks()) {
      const Point at{origin_.x, y_of({value})};
      svg_.line(at, at + Point{size_.x, 0}, grid_pen);
      svg_.text(at - Point{8, 0}, label, left);
    }
    for (const auto& [value, label] : x_.ticks()) {
      const Point at{x_of({value}), origin_.y};
      svg_.line(at, at - Point{0, size_.y}, grid_pen);
      svg_.text(at + Point{0, 15}, label, {.size = 12});
    }
    svg_.rectangle(corner, size_, {});
    if (chart_.diagonal)
      svg_.line(origin_, corner + Point{size_.x, 0}, {.stroke = {0x777777}, .dashes = "5 4"});
    svg_.text(origin_ + Point{size_.x / 2, 42}, chart_.x.label);
    svg_.text({24, origin_.y - (size_.y / 2)}, chart_.y.label, {.turn = -90});
  }

  void draw_series(std::size_t index) {
    const Series& series = chart_.series[index];
    const double lane = 0.1 + (0.8 * (static_cast<double>(index) + 0.5) /
                               static_cast<double>(chart_.series.size()));
    const auto place = [&](const Mark& mark) {
      return Point{x_of(mark.x, lane), y_of(mark.y, lane)};
    };
    std::vector<Point> line;
    const auto end_line = [&] {
      if (series.joined && line.size() > 1) svg_.polyline(line, series_pen(index));
      line.clear();
    };
    for (const Mark& mark : series.marks) {
      if (mark.y.beyond) end_line();
      if (!mark.y.beyond) line.push_back(place(mark));
      if (mark.bar) draw_bar(place(mark).x, *mark.bar, series_paint(index));
    }
    end_line();
    // More markers than this would hide a line's dashes.
    constexpr std::size_t most_markers = 25;
    const std::size_t stride = series.joined ? 1 + (series.marks.size() / most_markers) : 1;
    for (std::size_t at = 0; at < series.marks.size(); ++at) {
      const Mark& mark = series.marks[at];
      if ((series.marks.size() - 1 - at) % stride == 0 || mark.bar || mark.y.beyond)
        draw_marker(svg_, place(mark), index, mark.hollow);
    }
  }

  /// An end that is beyond the scale has no cap.
  void draw_bar(double x, const std::pair<Reading, Reading>& bar, Paint paint) {
    const auto height = [&](Reading end) { return y_of(end, 0); };
    svg_.line({x, height(bar.first)}, {x, height(bar.second)}, {.stroke = paint});
    for (const Reading end : {bar.first, bar.second}) {
      if (!end.beyond) svg_.line({x - 3, height(end)}, {x + 3, height(end)}, {.stroke = paint});
    }
  }

  const Chart& chart_;
  Scale x_;
  Scale y_;
  Point bands_;
  Point size_;
  Point origin_;
  Svg svg_;
};

}  // namespace

std::string draw_chart(const Chart& chart) {
  return ChartPainter(chart, extent_of(chart, false), extent_of(chart, true)).draw();
}

}  // namespace insanity

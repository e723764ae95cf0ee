#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "bench/report.hpp"
#include "render/svg.hpp"

namespace insanity::bench {
namespace {

constexpr Point origin{90, 430};
constexpr Point extent{560, 330};
/// Time-outs sit in a band of their own above the scale, so that none is read as a time.
constexpr double band_y = 72;
constexpr Pen grid_pen{.stroke = {0xdddddd}};

class Plot {
 public:
  Plot(const Plan& plan, const std::vector<Run>& runs) : plan_(plan), runs_(runs) {
    double fastest = plan.time_limit / 10;
    for (const Run& run : runs) fastest = std::min(fastest, run.seconds.value_or(fastest));
    lowest_decade_ = static_cast<int>(std::floor(std::log10(std::max(fastest, 1e-7))));
    highest_decade_ =
        std::max(lowest_decade_ + 1, static_cast<int>(std::ceil(std::log10(plan.time_limit))));
    order_.resize(plan.rows.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t row) { return plan.rows[row].cubes; });
    log_cubes_ = cubes(order_.back()) > 30 * cubes(order_.front());
  }

  std::string draw() && {
    draw_axes();
    double legend_width = 0;
    for (std::size_t contestant = 0; contestant < plan_.contestants.size(); ++contestant) {
      draw_series(contestant);
      legend_width = std::max(legend_width, 13 * text_width(plan_.contestants[contestant].name));
    }
    const double width =
        std::max(origin.x + extent.x + 70 + legend_width, 40 + (15 * text_width(plan_.title)));
    svg_.text({20, 26}, plan_.title, {.size = 15, .align = Align::start, .bold = true});
    const double legend_end = 120 + (22 * static_cast<double>(plan_.contestants.size()));
    return svg_.finish({std::ceil(width), std::max(origin.y + 60, legend_end)}, plan_.title);
  }

 private:
  [[nodiscard]] double cubes(std::size_t row) const {
    return static_cast<double>(plan_.rows[row].cubes);
  }

  [[nodiscard]] double x_of(std::size_t row) const {
    const auto scaled = [&](std::size_t of) {
      return log_cubes_ ? std::log(cubes(of)) : cubes(of);
    };
    const double range = scaled(order_.back()) - scaled(order_.front());
    const double share = range > 0 ? (scaled(row) - scaled(order_.front())) / range : 0.5;
    return origin.x + (extent.x * (0.05 + (0.9 * share)));
  }

  [[nodiscard]] double y_of(double decade) const {
    return origin.y -
           (extent.y * std::max(0.0, decade - lowest_decade_) / (highest_decade_ - lowest_decade_));
  }

  void draw_axes() {
    const Font left{.size = 12, .align = Align::end};
    for (int decade = lowest_decade_; decade <= highest_decade_; ++decade) {
      svg_.line({origin.x, y_of(decade)}, {origin.x + extent.x, y_of(decade)}, grid_pen);
      svg_.text({origin.x - 8, y_of(decade)},
                fmt::format("{:.{}f}", std::pow(10, decade), std::max(0, -decade)), left);
    }
    double free_from = 0;
    for (const std::size_t row : order_) {
      const std::string label = std::to_string(plan_.rows[row].cubes);
      const double half_width = 6 * text_width(label);
      if (x_of(row) - half_width < free_from) continue;
      free_from = x_of(row) + half_width + 6;
      svg_.line({x_of(row), origin.y}, {x_of(row), origin.y - extent.y}, grid_pen);
      svg_.text({x_of(row), origin.y + 16}, label, {.size = 12});
    }
    svg_.rectangle({origin.x, origin.y - extent.y}, extent, {});
    svg_.rectangle({origin.x, band_y - 20}, {extent.x, 40}, {.fill = Paint{0xf3f3f3}, .width = 0});
    svg_.text({origin.x - 8, band_y}, "time-out", left);
    svg_.text({origin.x + (extent.x / 2), origin.y + 42},
              log_cubes_ ? "cubes (log scale)" : "cubes");
    svg_.text({18, origin.y - (extent.y / 2)}, "median seconds (log scale)", {.turn = -90});
  }

  void draw_series(std::size_t contestant) {
    const Paint paint = line_paint(contestant);
    const Pen pen{.stroke = paint, .width = 2};
    const Pen dot{.fill = paint, .width = 0};
    const auto rank = static_cast<double>(contestant);
    const double lane =
        band_y + (30 * (((rank + 0.5) / static_cast<double>(plan_.contestants.size())) - 0.5));
    std::optional<Point> previous;
    for (const std::size_t row : order_) {
      const Cell cell = summarize(runs_, row, contestant);
      if (cell.median) {
        const Point point{x_of(row), y_of(std::log10(*cell.median))};
        if (previous) svg_.line(*previous, point, pen);
        svg_.circle(point, 3.5, dot);
        previous = point;
      } else if (cell.timed_out > 0) {
        const Point point{x_of(row), lane};
        for (const Point arm : {Point{3.5, 3.5}, Point{3.5, -3.5}})
          svg_.line(point - arm, point + arm, pen);
        previous.reset();
      }
    }
    const Point key{origin.x + extent.x + 18, 108 + (22 * rank)};
    svg_.line(key, key + Point{26, 0}, pen);
    svg_.circle(key + Point{13, 0}, 3.5, dot);
    svg_.text(key + Point{34, 0}, plan_.contestants[contestant].name,
              {.size = 13, .align = Align::start});
  }

  const Plan& plan_;
  const std::vector<Run>& runs_;
  /// The rows, by cubes.
  std::vector<std::size_t> order_;
  int lowest_decade_ = 0;
  int highest_decade_ = 0;
  bool log_cubes_ = false;
  Svg svg_;
};

}  // namespace

std::string plot(const Plan& plan, const std::vector<Run>& runs) {
  return Plot(plan, runs).draw();
}

}  // namespace insanity::bench

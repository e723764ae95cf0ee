#include "render/graph_layout.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace insanity {
namespace {

constexpr std::size_t curve_steps = 40;

Point direction(double angle) {
  return {std::cos(angle), std::sin(angle)};
}

Curve bezier(Point start, Point first, Point second, Point end) {
  Curve curve;
  for (std::size_t step = 0; step <= curve_steps; ++step) {
    const double t = static_cast<double>(step) / curve_steps;
    const double s = 1 - t;
    curve.push_back((start * (s * s * s)) + (first * (3 * s * s * t)) + (second * (3 * s * t * t)) +
                    (end * (t * t * t)));
  }
  return curve;
}

double distance_to(const Curve& curve, Point at) {
  double least = HUGE_VAL;
  for (std::size_t step = 0; step + 2 < curve.size(); step += 2) {
    const Point along = curve[step + 2] - curve[step];
    const Point offset = at - curve[step];
    const Point miss =
        offset - (along * std::clamp(offset.dot(along) / along.dot(along), 0.0, 1.0));
    least = std::min(least, miss.dot(miss));
  }
  return std::sqrt(least);
}

std::vector<Color> colors_around(const Puzzle& puzzle, const Tower& tower) {
  constexpr std::size_t few_colors = 8;  // These are easier to find in their own order.
  std::vector<Color> around;
  std::vector<bool> placed(puzzle.color_count());
  const auto place = [&](Color color) {
    if (!placed[color]) around.push_back(color);
    placed[color] = true;
  };
  if (puzzle.color_count() > few_colors) {
    for (const auto& walk : arrows_of(puzzle, tower, 0)) {
      for (const Arrow& arrow : walk) place(arrow.from);
      place(walk.back().to);
    }
  }
  for (const Color color : colors_by_name(puzzle)) place(color);
  return around;
}

class Router {
 public:
  Router(const Puzzle& puzzle, const Tower& tower) : angles_(puzzle.color_count()) {
    const std::vector<Color> around = colors_around(puzzle, tower);
    for (const Color color : around) {
      layout_.vertex_radius =
          std::clamp((7 * text_width(puzzle.color_name(color))) + 4, layout_.vertex_radius, 36.0);
    }
    const auto count = static_cast<double>(around.size());
    const double radius =
        std::max(count * ((2 * layout_.vertex_radius) + 64) / (2 * std::numbers::pi),
                 130 + (6 * static_cast<double>(puzzle.cube_count())));
    for (double place = 0.5; const Color color : around)
      angles_[color] = (2 * std::numbers::pi * place++ / count) - (std::numbers::pi / 2);
    for (const double angle : angles_) layout_.vertices.push_back(direction(angle) * radius);
    layout_.extent = radius + layout_.vertex_radius;
    for (const Arrow& ends : all_edges(puzzle)) layout_.edges.push_back({.ends = ends});
  }

  GraphLayout finish() && {
    route_edges();
    for (std::size_t index = 0; index < layout_.edges.size(); ++index)
      layout_.edges[index].tag = tag_place(index);
    layout_.extent += 2 * tag_radius;
    return std::move(layout_);
  }

 private:
  /// Parallel edges bow out by different amounts, and a color's loops lie inside each other.
  void route_edges() {
    std::map<std::pair<Color, Color>, double> total;
    std::map<std::pair<Color, Color>, double> routed;
    for (const auto& edge : layout_.edges) ++total[std::minmax(edge.ends.from, edge.ends.to)];
    for (auto& [ends, curve, tag] : layout_.edges) {
      const std::pair<Color, Color> pair = std::minmax(ends.from, ends.to);
      const double rank = routed[pair]++;
      curve = ends.from == ends.to ? loop(ends.from, rank)
                                   : arc(pair.first, pair.second, rank - ((total[pair] - 1) / 2));
      if (ends.from > ends.to) std::ranges::reverse(curve);
      for (const Point point : curve)
        layout_.extent = std::max({layout_.extent, std::abs(point.x), std::abs(point.y)});
    }
  }

  [[nodiscard]] Curve loop(Color color, double rank) const {
    const double reach = (1.6 * layout_.vertex_radius) + 62 + (38 * rank);
    const Point at = layout_.vertices[color];
    return bezier(at, at + (direction(angles_[color] - 0.62) * reach),
                  at + (direction(angles_[color] + 0.62) * reach), at);
  }

  [[nodiscard]] Curve arc(Color from, Color to, double offset) const {
    const Point start = layout_.vertices[from];
    const Point span = layout_.vertices[to] - start;
    const Point middle = start + (span * 0.5);
    Point bow = Point{span.y, -span.x} * (34 * offset / span.length());
    // A short chord of a large circle would graze the colors between its ends.
    const Curve chord{start, middle, start + span};
    bool grazes = false;
    for (Color other = 0; other < angles_.size(); ++other) {
      grazes = grazes || (other != from && other != to &&
                          distance_to(chord, layout_.vertices[other]) < 2 * layout_.vertex_radius);
    }
    if (grazes) bow = bow - (middle * (2.5 * layout_.vertex_radius / middle.length()));
    return bezier(start, start + (span * 0.3) + bow, start + (span * 0.7) + bow, start + span);
  }

  /// The spot on an edge that is furthest from earlier tags and colors, and then from other edges.
  [[nodiscard]] Point tag_place(std::size_t index) const {
    constexpr double arrowhead = 14;
    const auto& edges = layout_.edges;
    const Curve& curve = edges[index].curve;
    // Loops inside each other are apart only at their tips.
    if (edges[index].ends.from == edges[index].ends.to) return curve[curve_steps / 2];
    const auto merit = [&](std::size_t step) {
      const Point at = curve[step];
      double room = 8;
      for (const auto& earlier : std::span(edges).first(index))
        room = std::min(room, (at - earlier.tag).length() - (2 * tag_radius));
      for (const Point vertex : layout_.vertices) {
        room =
            std::min(room, (at - vertex).length() - layout_.vertex_radius - tag_radius - arrowhead);
      }
      double clearance = 18;
      for (std::size_t other = 0; other < edges.size(); ++other) {
        if (other != index) clearance = std::min(clearance, distance_to(edges[other].curve, at));
      }
      return (20 * room) + clearance -
             (std::abs(static_cast<double>(step) - (curve_steps / 2.0)) / 10);
    };
    std::vector<double> merits(curve.size());
    for (std::size_t step = 0; step < curve.size(); ++step) merits[step] = merit(step);
    return curve[std::ranges::max_element(merits) - merits.begin()];
  }

  GraphLayout layout_;
  /// By color.
  std::vector<double> angles_;
};

}  // namespace

GraphLayout lay_out_graph(const Puzzle& puzzle, const Tower& tower) {
  return Router(puzzle, tower).finish();
}

}  // namespace insanity

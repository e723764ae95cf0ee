#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>

#include "render/arrows.hpp"
#include "render/pictures.hpp"

namespace insanity {
namespace {

constexpr std::size_t curve_steps = 40;
constexpr double label_radius = 9;

using Curve = std::vector<Point>;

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

/// One graph, with its colors on a circle around the origin.
class Diagram {
 public:
  Diagram(const Puzzle& puzzle, const std::vector<Color>& around, std::vector<Arrow> edges,
          bool directed)
      : puzzle_(puzzle), edges_(std::move(edges)), directed_(directed) {
    for (const Color color : around)
      vertex_radius_ =
          std::clamp((7 * text_width(puzzle.color_name(color))) + 4, vertex_radius_, 36.0);
    const auto count = static_cast<double>(around.size());
    const double spacing = (2 * vertex_radius_) + (directed ? 54 : 76);
    const double crowding = directed ? 60 + (10 * std::min(count, 8.0))
                                     : 130 + (6 * static_cast<double>(puzzle.cube_count()));
    radius_ = std::max(count * spacing / (2 * std::numbers::pi), crowding);
    for (double place = 0.5; const Color color : around) {
      angles_[color] = (2 * std::numbers::pi * place++ / count) - (std::numbers::pi / 2);
    }
    route_edges();
  }

  /// From the center to the border.
  [[nodiscard]] double extent() const { return extent_ + 26; }

  void draw(Svg& svg, Point center, const std::vector<Paint>& paints) const {
    std::vector<Point> taken;
    for (std::size_t index = 0; index < edges_.size(); ++index) {
      const Paint paint = line_paint(edges_[index].cube);
      Curve curve = curves_[index];
      for (Point& point : curve) point = point + center;
      svg.polyline(curve, {.stroke = paint, .width = 2});
      if (directed_) draw_arrowhead(svg, curve, paint);
    }
    for (std::size_t index = 0; index < edges_.size(); ++index) {
      const Point at = taken.emplace_back(label_place(index, taken)) + center;
      svg.circle(at, label_radius,
                 {.fill = Paint{0xffffff}, .stroke = line_paint(edges_[index].cube), .width = 1.5});
      svg.label(at, std::to_string(edges_[index].cube + 1), {0xffffff}, 12, 14);
    }
    for (const auto& [color, angle] : angles_) {
      svg.circle(center + position(color), vertex_radius_, {.fill = paints[color], .width = 1.5});
      svg.label(center + position(color), puzzle_.color_name(color), paints[color], 15,
                1.8 * vertex_radius_);
    }
  }

 private:
  [[nodiscard]] Point position(Color color) const { return direction(angles_.at(color)) * radius_; }

  /// Parallel edges bow out by different amounts, and a color's loops lie inside each other.
  void route_edges() {
    std::map<std::pair<Color, Color>, double> total;
    std::map<std::pair<Color, Color>, double> routed;
    for (const Arrow& edge : edges_) ++total[std::minmax(edge.from, edge.to)];
    for (const Arrow& edge : edges_) {
      const std::pair<Color, Color> ends = std::minmax(edge.from, edge.to);
      const double rank = routed[ends]++;
      curves_.push_back(edge.from == edge.to
                            ? loop(edge.from, rank)
                            : arc(ends.first, ends.second, rank - ((total[ends] - 1) / 2)));
      if (edge.from > edge.to) std::ranges::reverse(curves_.back());
      for (const Point point : curves_.back())
        extent_ = std::max({extent_, std::abs(point.x), std::abs(point.y)});
    }
    extent_ = std::max(extent_, radius_ + vertex_radius_);
  }

  [[nodiscard]] Curve loop(Color color, double rank) const {
    const double reach = (1.6 * vertex_radius_) + 62 + (38 * rank);
    const Point at = position(color);
    return bezier(at, at + (direction(angles_.at(color) - 0.62) * reach),
                  at + (direction(angles_.at(color) + 0.62) * reach), at);
  }

  [[nodiscard]] Curve arc(Color from, Color to, double offset) const {
    const Point start = position(from);
    const Point span = position(to) - start;
    const Point middle = start + (span * 0.5);
    Point bow = Point{span.y, -span.x} * (34 * offset / span.length());
    // A short chord of a large circle would graze the colors between its ends.
    const Curve chord{start, middle, start + span};
    const bool grazes = std::ranges::any_of(angles_, [&](const auto& other) {
      return other.first != from && other.first != to &&
             distance_to(chord, position(other.first)) < 2 * vertex_radius_;
    });
    if (grazes) bow = bow - (middle * (2.5 * vertex_radius_ / middle.length()));
    return bezier(start, start + (span * 0.3) + bow, start + (span * 0.7) + bow, start + span);
  }

  /// The spot on an edge that is furthest from labels and colors, and then from other edges.
  [[nodiscard]] Point label_place(std::size_t index, const std::vector<Point>& labels) const {
    const Curve& curve = curves_[index];
    // Loops inside each other are apart only at their tips.
    if (edges_[index].from == edges_[index].to) return curve[curve_steps / 2];
    const auto merit = [&](std::size_t step) {
      const Point at = curve[step];
      double room = 6;
      for (const Point label : labels)
        room = std::min(room, (at - label).length() - (2 * label_radius));
      for (const auto& [color, angle] : angles_) {
        room = std::min(room, (at - position(color)).length() - vertex_radius_ - label_radius -
                                  (directed_ ? 8 : 0));
      }
      double clearance = 18;
      for (std::size_t other = 0; other < curves_.size(); ++other) {
        if (other != index) clearance = std::min(clearance, distance_to(curves_[other], at));
      }
      return (20 * room) + clearance -
             (std::abs(static_cast<double>(step) - (curve_steps / 2.0)) / 10);
    };
    std::vector<double> merits(curve.size());
    for (std::size_t step = 0; step < curve.size(); ++step) merits[step] = merit(step);
    return curve[std::ranges::max_element(merits) - merits.begin()];
  }

  static double distance_to(const Curve& curve, Point at) {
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

  void draw_arrowhead(Svg& svg, const Curve& curve, Paint paint) const {
    const auto outside = [&](double distance) {
      return *std::find_if(curve.rbegin(), curve.rend() - 1, [&](Point point) {
        return (point - curve.back()).length() >= distance;
      });
    };
    const Point tip = outside(vertex_radius_ - 1);
    const Point back = outside(vertex_radius_ + 14) - tip;
    const Point unit = back * (1 / back.length());
    const Point side{unit.y * 5, unit.x * -5};
    svg.polygon(std::array{tip, tip + (unit * 12) + side, tip + (unit * 12) - side},
                {.fill = paint, .stroke = paint});
  }

  const Puzzle& puzzle_;
  std::vector<Arrow> edges_;
  bool directed_;
  double vertex_radius_ = 19;
  double radius_ = 0;
  double extent_ = 0;
  std::map<Color, double> angles_;
  std::vector<Curve> curves_;
};

std::vector<Arrow> all_edges(const Puzzle& puzzle) {
  std::vector<Arrow> edges;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    const auto faces = puzzle.faces(cube);
    for (std::size_t face = 0; face < faces.size(); face += 2)
      edges.push_back({cube, faces[face], faces[face + 1]});
  }
  return edges;
}

/// A few colors stay where the whole graph has them. Many are put in the order of the walks.
Diagram factor_diagram(const Puzzle& puzzle, const Tower& tower, std::size_t side,
                       const std::vector<Color>& all_colors) {
  std::vector<Arrow> edges;
  std::vector<Color> around;
  for (const auto& walk : arrows_of(puzzle, tower, side)) {
    edges.insert(edges.end(), walk.begin(), walk.end());
    for (const Arrow& arrow : walk) around.push_back(arrow.from);
    if (walk.back().to != walk.front().from) around.push_back(walk.back().to);
  }
  return {puzzle, all_colors.size() <= 8 ? all_colors : around, std::move(edges), true};
}

constexpr std::array<std::string_view, 2> factor_titles{"front to back", "left to right"};

std::string dot_string(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') text += '\\';
    text += c == '&' ? "&amp;" : std::string(1, c);
  }
  return text + '"';
}

}  // namespace

std::string draw_graph(const Puzzle& puzzle, const Result& result) {
  constexpr double heading = 44;
  const Font font{.size = 16, .bold = true};
  const std::vector<Paint> paints = paints_for(puzzle);
  std::vector<Color> colors(puzzle.color_count());
  std::iota(colors.begin(), colors.end(), 0);
  std::vector<Diagram> diagrams{Diagram(puzzle, colors, all_edges(puzzle), false)};
  std::vector<std::string_view> titles{result.status == Status::unsolvable
                                           ? "opposite faces: there is no tower"
                                           : "opposite faces, by cube"};
  for (std::size_t axis = 0; axis < 2 && result.status == Status::solved; ++axis) {
    diagrams.push_back(factor_diagram(puzzle, result.tower, 2 * axis, colors));
    titles.push_back(factor_titles[axis]);
  }
  const double half_height = std::ranges::max_element(diagrams, {}, &Diagram::extent)->extent();
  Svg svg;
  double x = 0;
  for (std::size_t index = 0; index < diagrams.size(); ++index) {
    const double extent = diagrams[index].extent();
    svg.text({x + extent, heading + half_height - extent - 18}, titles[index], font);
    diagrams[index].draw(svg, {x + extent, heading + half_height}, paints);
    x += 2 * extent;
  }
  return svg.finish({std::ceil(x), std::ceil(heading + (2 * half_height))},
                    "The opposite-face graph");
}

std::string graph_as_dot(const Puzzle& puzzle, const Result& result) {
  const std::vector<Paint> paints = paints_for(puzzle);
  std::string dot = "digraph puzzle {\n  node [shape=circle, style=filled];\n";
  const auto add_cluster = [&](char id, std::string_view title, const std::vector<Arrow>& edges,
                               bool directed) {
    dot += fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", id, title);
    for (Color color = 0; color < puzzle.color_count(); ++color) {
      dot += fmt::format("    {}{} [label={}, fillcolor=\"#{:06x}\", fontcolor=\"#{:06x}\"];\n", id,
                         color, dot_string(puzzle.color_name(color)), paints[color].rgb,
                         paints[color].ink().rgb);
    }
    for (const auto [cube, from, to] : edges) {
      dot += fmt::format("    {0}{1} -> {0}{2} [label=\"{3}\"{4}];\n", id, from, to, cube + 1,
                         directed ? "" : ", dir=none");
    }
    dot += "  }\n";
  };
  add_cluster('g', "opposite faces, by cube", all_edges(puzzle), false);
  for (std::size_t axis = 0; axis < 2 && result.status == Status::solved; ++axis) {
    std::vector<Arrow> edges;
    for (const auto& walk : arrows_of(puzzle, result.tower, 2 * axis))
      edges.insert(edges.end(), walk.begin(), walk.end());
    add_cluster(factor_titles[axis].front(), factor_titles[axis], edges, true);
  }
  return dot + "}\n";
}

}  // namespace insanity

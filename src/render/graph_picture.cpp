#include <algorithm>
#include <array>

#include "insanity/pictures.hpp"
#include "render/graph_layout.hpp"
#include "render/svg.hpp"

namespace insanity {
namespace {

// Paint means a color of the puzzle, so edges differ only by their weight and their dashes.
constexpr Pen plain_edge{.stroke = {0x444444}, .width = 1.5};
constexpr Pen hidden_edge{.stroke = {0xb0b0b0}, .width = 1.2};
constexpr std::array<Pen, 2> factor_edges{{{.width = 4}, {.width = 4, .dashes = "9 5"}}};

/// The views of one puzzle's graph.
class GraphViews {
 public:
  GraphViews(const Puzzle& puzzle, const Tower& tower, GraphLayout layout,
             const ChosenPaints& chosen = {})
      : puzzle_(puzzle),
        tower_(tower),
        paints_(paints_for(puzzle, chosen)),
        layout_(std::move(layout)) {}

  [[nodiscard]] double extent() const { return layout_.extent; }

  void vertices(Svg& svg, Point center) const {
    for (Color color = 0; const Point vertex : layout_.vertices) {
      svg.circle(center + vertex, layout_.vertex_radius, {.fill = paints_[color], .width = 1.5});
      svg.label(center + vertex, puzzle_.color_name(color), paints_[color], 15,
                1.8 * layout_.vertex_radius);
      ++color;
    }
  }

  /// All edges, with the tower's two factors marked, or else the one that is given, if any.
  void whole(Svg& svg, Point center, std::span<const std::uint8_t> marked = {}) const {
    std::vector<Pen> pens(layout_.edges.size(),
                          tower_.empty() && marked.empty() ? plain_edge : hidden_edge);
    for (std::size_t cube = 0; cube < marked.size(); ++cube)
      pens[(3 * cube) + marked[cube]] = factor_edges[0];
    for (std::size_t cube = 0; cube < tower_.size(); ++cube) {
      for (const std::size_t axis : {0, 1})
        pens[(3 * cube) + (near_face(cube, axis) / 2)] = factor_edges[axis];
    }
    for (std::size_t index = 0; index < pens.size(); ++index)
      svg.polyline(curve_of(index, center), pens[index]);
    for (std::size_t index = 0; index < pens.size(); ++index)
      tag(svg, index, center, pens[index].stroke);
    vertices(svg, center);
  }

  void factor(Svg& svg, Point center, std::size_t axis) const {
    for (std::size_t cube = 0; cube < tower_.size(); ++cube) {
      Curve curve = curve_of((3 * cube) + (near_face(cube, axis) / 2), center);
      if (near_face(cube, axis) % 2 == 1) std::ranges::reverse(curve);
      svg.polyline(curve, factor_edges[axis]);
      arrowhead(svg, curve);
    }
    for (std::size_t cube = 0; cube < tower_.size(); ++cube)
      tag(svg, (3 * cube) + (near_face(cube, axis) / 2), center, factor_edges[axis].stroke);
    vertices(svg, center);
  }

 private:
  [[nodiscard]] std::size_t near_face(std::size_t cube, std::size_t axis) const {
    return puzzle_.shape().face_at(tower_[cube], 2 * axis);
  }

  [[nodiscard]] Curve curve_of(std::size_t edge, Point center) const {
    Curve curve = layout_.edges[edge].curve;
    for (Point& point : curve) point = point + center;
    return curve;
  }

  void tag(Svg& svg, std::size_t index, Point center, Paint border) const {
    const GraphLayout::Edge& edge = layout_.edges[index];
    const Point half{tag_radius, tag_radius};
    svg.rectangle(center + edge.tag - half, half * 2, {.fill = Paint{0xffffff}, .stroke = border});
    svg.label(center + edge.tag, std::to_string(edge.ends.cube + 1), {0xffffff}, 12, 15);
  }

  void arrowhead(Svg& svg, const Curve& curve) const {
    const Point end = curve.back();
    const Point near = *std::find_if(curve.rbegin(), curve.rend() - 1, [&](Point point) {
      return (point - end).length() >= layout_.vertex_radius + 10;
    });
    const Point unit = (near - end) * (1 / (near - end).length());
    const Point tip = end + (unit * layout_.vertex_radius);
    const Point side{unit.y * 8, unit.x * -8};
    svg.polygon(std::array{tip, tip + (unit * 16) + side, tip + (unit * 16) - side},
                {.fill = Pen().stroke});
  }

  const Puzzle& puzzle_;
  const Tower& tower_;
  std::vector<Paint> paints_;
  GraphLayout layout_;
};

}  // namespace

std::string draw_graph(const Puzzle& puzzle, const Result& result) {
  require_cubes(puzzle.shape(), "drawing the graph");
  require_drawable(puzzle, max_drawn_graph_cubes);
  if (result.status == Status::solved || !result.tower.empty()) require_tower(puzzle, result.tower);
  const GraphViews views(puzzle, result.tower, lay_out_graph(puzzle, result.tower));
  const double side = std::ceil(2 * views.extent());
  // The words grow with the graph, since a large one is seen from further away.
  const double line = std::max(26.0, side / 18);
  const Font title{.size = 0.66 * line, .bold = true};
  const Font legend{.size = 0.52 * line};
  const bool solved = result.status == Status::solved;
  Svg svg;
  Point center{side / 2, (1.5 * line) + (side / 2)};
  svg.text(
      {center.x, line},
      result.status == Status::unsolvable ? "opposite faces: there is no tower" : "opposite faces",
      title);
  views.whole(svg, center);
  svg.text({center.x, side + (2 * line)}, "A circle is a color. A box has the number of a cube.",
           legend);
  for (std::size_t axis = 0; axis < 2 && solved; ++axis) {
    center.x += side;
    svg.text({center.x, line}, factor_titles[axis], title);
    views.factor(svg, center, axis);
    svg.text({center.x, side + (2 * line)},
             axis == 0 ? "The solid factor, with arrows from the front."
                       : "The dashed factor, with arrows from the left.",
             legend);
  }
  return svg.finish({center.x + (side / 2), std::ceil(side + (3 * line))},
                    "The opposite-face graph");
}

std::string draw_graph_view(const Puzzle& puzzle, const Tower& tower, GraphView view,
                            const ChosenPaints& chosen, std::span<const std::uint8_t> factor) {
  if (!tower.empty()) require_tower(puzzle, tower);
  const GraphViews views(puzzle, tower, lay_out_graph(puzzle, {}), chosen);
  const Point center{std::ceil(views.extent()), std::ceil(views.extent())};
  Svg svg;
  if (view == GraphView::vertices) {
    views.vertices(svg, center);
  } else if (view == GraphView::whole) {
    views.whole(svg, center, factor);
  } else {
    views.factor(svg, center, view == GraphView::front_to_back ? 0 : 1);
  }
  return svg.finish(center * 2, factor.empty() ? "The opposite-face graph"
                                               : "A factor of the opposite-face graph");
}

}  // namespace insanity

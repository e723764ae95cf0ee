#include <fmt/format.h>

#include <array>

#include "insanity/error.hpp"
#include "render/pictures.hpp"

namespace insanity {
namespace {

constexpr double margin = 10;
constexpr double footer = 8;
constexpr double gap = 5;
/// As a share of the edge.
constexpr double tab_depth = 0.25;

/// The cells of front, back, left, right, top and bottom.
constexpr std::array<Point, 6> cells{{{1, 1}, {3, 1}, {0, 1}, {2, 1}, {1, 0}, {1, 2}}};

/// One tab for each of the seven cut edges. Each runs so that the net is on its right.
constexpr std::array<std::array<Point, 2>, 7> tabs{{{{{0, 1}, {1, 1}}},
                                                    {{{2, 1}, {3, 1}}},
                                                    {{{3, 1}, {4, 1}}},
                                                    {{{1, 2}, {0, 2}}},
                                                    {{{3, 2}, {2, 2}}},
                                                    {{{4, 2}, {3, 2}}},
                                                    {{{0, 2}, {0, 1}}}}};

void draw_net(Svg& svg, const Puzzle& puzzle, std::size_t cube, const std::vector<Paint>& paints,
              Point corner, double edge) {
  for (const auto& [from, to] : tabs) {
    const Point along = (to - from) * tab_depth;
    const Point out{along.y, -along.x};
    std::array outline{from, from + along + out, to - along + out, to};
    for (Point& point : outline) point = corner + (point * edge);
    svg.polygon(outline, {.fill = Paint{0xeeeeee}, .width = 0.2});
    svg.text(corner + ((from + to + out) * (edge / 2)), "glue",
             {.size = edge / 10, .ink = {0x777777}, .turn = along.x == 0 ? -90.0 : 0});
  }
  for (std::size_t face = 0; const Color color : puzzle.faces(cube)) {
    const Point at = corner + (cells[face++] * edge);
    svg.rectangle(at, {edge, edge}, {.fill = paints[color], .width = 0.3});
    svg.label(at + Point{edge / 2, edge / 2}, puzzle.color_name(color), paints[color], 0.34 * edge,
              0.88 * edge);
    svg.text(at + (Point{0.06, 0.1} * edge), std::to_string(cube + 1),
             {.size = edge / 9, .align = Align::start, .ink = paints[color].ink()});
  }
  svg.text(corner + (Point{2.25, 0.3} * edge), fmt::format("cube {}", cube + 1),
           {.size = edge / 4.5, .align = Align::start, .bold = true});
}

}  // namespace

std::vector<std::string> draw_nets(const Puzzle& puzzle, const NetOptions& options) {
  const double edge = options.edge;
  const Point pitch{((4 + tab_depth) * edge) + gap, (3 * edge) + gap};
  const Point room = options.paper - Point{(2 * margin) - gap, (2 * margin) + footer - gap};
  const auto columns = static_cast<std::size_t>(room.x / pitch.x);
  const std::size_t per_page = columns * static_cast<std::size_t>(room.y / pitch.y);
  if (per_page == 0) {
    throw InputError(
        fmt::format("a net with edges of {:g} mm does not fit the page; the most is {:.0f} mm",
                    edge, std::floor((room.x - gap) / (4 + tab_depth))));
  }
  const std::vector<Paint> paints = paints_for(puzzle);
  std::vector<std::string> pages((puzzle.cube_count() + per_page - 1) / per_page);
  for (std::size_t page = 0; page < pages.size(); ++page) {
    Svg svg;
    for (std::size_t place = 0; place < per_page && (page * per_page) + place < puzzle.cube_count();
         ++place) {
      const std::size_t row = place / columns;
      const Point corner{
          margin + (tab_depth * edge) + (pitch.x * static_cast<double>(place % columns)),
          margin + (pitch.y * static_cast<double>(row))};
      draw_net(svg, puzzle, (page * per_page) + place, paints, corner, edge);
    }
    const std::string title = fmt::format("Page {} of {}", page + 1, pages.size());
    svg.text({margin, options.paper.y - margin - 2},
             fmt::format(
                 "{}. Print at 100%, so that each edge is {:g} mm. Fold with the colors outside.",
                 title, edge),
             {.size = 3.2, .align = Align::start});
    pages[page] = svg.finish(options.paper, title, "mm");
  }
  return pages;
}

}  // namespace insanity

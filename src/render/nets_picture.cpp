#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "insanity/error.hpp"
#include "insanity/pictures.hpp"
#include "render/svg.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

// In millimeters.
constexpr double margin = 10;
constexpr double footer = 8;
constexpr double gap = 5;
/// As a share of the edge.
constexpr double tab_depth = 0.25;

/// The cells of front, back, left, right, top and bottom: an upright cross, of which four fit a
/// page.
constexpr std::array<Point, 6> cells{{{1, 1}, {1, 3}, {0, 1}, {2, 1}, {1, 0}, {1, 2}}};
constexpr Point net_size{3, 4 + tab_depth};

/// One tab for each of the seven cut edges. Each runs so that the net is on its right.
constexpr std::array<std::array<Point, 2>, 7> tabs{{{{{0, 1}, {1, 1}}},
                                                    {{{2, 1}, {3, 1}}},
                                                    {{{1, 2}, {0, 2}}},
                                                    {{{3, 2}, {2, 2}}},
                                                    {{{1, 4}, {1, 3}}},
                                                    {{{2, 3}, {2, 4}}},
                                                    {{{2, 4}, {1, 4}}}}};

void draw_tabs(Svg& svg, Point corner, double edge) {
  for (const auto& [from, to] : tabs) {
    const Point along = (to - from) * tab_depth;
    const Point out{along.y, -along.x};
    std::array outline{from, from + along + out, to - along + out, to};
    for (Point& point : outline) point = corner + (point * edge);
    svg.polygon(outline, {.fill = Paint{0xeeeeee}, .width = 0.2});
    svg.text(corner + ((from + to + out) * (edge / 2)), "glue",
             {.size = edge / 10, .ink = {0x777777}, .turn = along.x == 0 ? -90.0 : 0});
  }
}

void draw_faces(Svg& svg, const Puzzle& puzzle, std::size_t cube, const std::vector<Paint>& paints,
                Point corner, double edge) {
  for (std::size_t face = 0; const Color color : puzzle.faces(cube)) {
    const Point at = corner + (cells[face++] * edge);
    svg.rectangle(at, {edge, edge}, {.fill = paints[color], .width = edge / 85});
    svg.label(at + Point{edge / 2, edge / 2}, puzzle.color_name(color), paints[color], 0.4 * edge,
              0.88 * edge);
  }
}

/// What tells a folded cube's number, and how it stands in the file.
void draw_marks(Svg& svg, const Puzzle& puzzle, std::size_t cube, const std::vector<Paint>& paints,
                Point corner, double edge) {
  for (const std::size_t face : {0, 4}) {
    svg.text(corner + ((cells[face] + Point{0.5, 0.87}) * edge),
             fmt::format("{} of cube {}", puzzle.shape().position_names()[face], cube + 1),
             {.size = edge / 9.5, .ink = paints[puzzle.faces(cube)[face]].ink()});
  }
}

Point paper_named(std::string_view name) {
  if (lowercase(name) == "a4") return {210, 297};
  if (lowercase(name) == "letter") return {215.9, 279.4};
  throw InputError(fmt::format("{}: {} is not a4 or letter", mention("paper"), quote(name)));
}

}  // namespace

std::string draw_net(const Puzzle& puzzle, std::size_t cube, const ChosenPaints& chosen) {
  constexpr double edge = 40;
  Svg svg;
  draw_faces(svg, puzzle, cube, paints_for(puzzle, chosen), {1, 1}, edge);
  return svg.finish({(3 * edge) + 2, (4 * edge) + 2}, fmt::format("Cube {}", cube + 1));
}

std::vector<std::string> draw_nets(const Puzzle& puzzle, const NetOptions& options,
                                   const ChosenPaints& chosen) {
  require_cubes(puzzle.shape(), "drawing nets");
  require_drawable(puzzle, max_drawn_cubes);
  const Point paper = paper_named(options.paper);
  const double edge = options.size;
  if (std::isnan(edge) || edge < 5)
    throw InputError(mention("size") + " is in millimeters, and at least 5");
  const Point room = paper - Point{2 * margin, (2 * margin) + footer};
  const Point fitting{std::floor((room.x + gap) / ((net_size.x * edge) + gap)),
                      std::floor((room.y + gap) / ((net_size.y * edge) + gap))};
  const auto columns = static_cast<std::size_t>(fitting.x);
  const std::size_t per_page = columns * static_cast<std::size_t>(fitting.y);
  if (per_page == 0) {
    throw InputError(
        fmt::format("a net with edges of {:g} mm does not fit the page; the most is {:.0f} mm",
                    edge, std::floor(std::min(room.x / net_size.x, room.y / net_size.y))));
  }
  // The room that is left over goes between the nets, and half as much around them.
  const Point pitch{(room.x + gap) / fitting.x, (room.y + gap) / fitting.y};
  const Point first = Point{margin, margin} + ((pitch - (net_size * edge) - Point{gap, gap}) * 0.5);
  const std::vector<Paint> paints = paints_for(puzzle, chosen);
  std::vector<std::string> pages((puzzle.cube_count() + per_page - 1) / per_page);
  for (std::size_t page = 0, cube = 0; page < pages.size(); ++page) {
    Svg svg;
    for (std::size_t place = 0; place < per_page && cube < puzzle.cube_count(); ++place, ++cube) {
      const std::size_t row = place / columns;
      const Point corner = first + Point{pitch.x * static_cast<double>(place % columns),
                                         pitch.y * static_cast<double>(row)};
      draw_tabs(svg, corner, edge);
      draw_faces(svg, puzzle, cube, paints, corner, edge);
      draw_marks(svg, puzzle, cube, paints, corner, edge);
      svg.text(corner + (Point{2.1, 0.15} * edge), fmt::format("cube {}", cube + 1),
               {.size = edge / 5.5, .align = Align::start, .bold = true});
    }
    const std::string title = fmt::format("Page {} of {}", page + 1, pages.size());
    svg.text({margin, paper.y - margin - 2},
             fmt::format(
                 "{}. Print at 100%, so that each edge is {:g} mm. Fold with the colors outside.",
                 title, edge),
             {.size = 3.2, .align = Align::start});
    pages[page] = svg.finish(paper, title, "mm");
  }
  return pages;
}

bool is_page_of_nets(std::string_view text, std::size_t number) {
  return text.starts_with("<svg xmlns=") &&
         text.find(fmt::format(">\n<title>Page {} of ", number)) != std::string_view::npos &&
         text.ends_with("Fold with the colors outside.</text>\n</svg>\n");
}

}  // namespace insanity

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>

#include "insanity/error.hpp"
#include "insanity/pictures.hpp"
#include "puzzle/pieces.hpp"
#include "render/svg.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

constexpr std::size_t top = 4;

/// The top's corners in perspective, from the front's left one on, which is at the origin.
std::vector<Point> corners_of(std::size_t sides, double edge) {
  if (sides == 4)
    return {{0, 0},
            {0.95 * edge, 0.2 * edge},
            {1.63 * edge, -0.16 * edge},
            {0.68 * edge, -0.36 * edge}};
  constexpr double tilt = 0.35;
  const double step = 2 * std::numbers::pi / static_cast<double>(sides);
  std::vector<Point> corners{{0, 0}};
  // The front is turned a little to the left, so that the next side shows too.
  for (std::size_t side = 0; side + 1 < sides; ++side) {
    const double angle = step * (static_cast<double>(side) - 0.42);
    corners.push_back(corners.back() + (Point{std::cos(angle), -tilt * std::sin(angle)} * edge));
  }
  return corners;
}

class TowerPicture {
 public:
  TowerPicture(const Puzzle& puzzle, const Tower& tower)
      : puzzle_(puzzle),
        tower_(tower),
        paints_(paints_for(puzzle)),
        edge_(tower.size() <= 8 ? 76 : 46) {}

  std::string draw() && {
    const double title_y = 26;
    const std::vector<std::size_t> sides = sides_around(puzzle_.shape());
    std::vector<Point> corners = corners_of(sides.size(), edge_);
    const auto [leftmost, rightmost] = std::ranges::minmax(corners, {}, &Point::x);
    const auto [highest, lowest] = std::ranges::minmax(corners, {}, &Point::y);
    const Point corner{60 - leftmost.x, 62 + (0.24 * edge_) - highest.y};
    for (Point& point : corners) point = point + corner;
    const Point down{0, edge_};
    const double flat_x = corner.x + rightmost.x + 80;
    const double flat_end = flat_x + (edge_ * static_cast<double>(sides.size()));
    if (puzzle_.shape().is_cube()) {
      face(0, top, corner, corners[1] - corner, corners[3] - corner, 1);
    } else {
      svg_.polygon(corners, {.fill = Paint{0xeeeeee}, .width = 1.5});
    }
    bool any_flipped = false;
    for (std::size_t cube = 0; cube < tower_.size(); ++cube) {
      const Point level = down * static_cast<double>(cube);
      const double middle = corner.y + level.y + (edge_ / 2);
      for (std::size_t column = 0; column < sides.size(); ++column) {
        const Point across = corners[(column + 1) % sides.size()] - corners[column];
        if (across.x > 1)
          face(cube, sides[column], corners[column] + level, across, down, column == 0 ? 1 : 0.82);
        const Point at{flat_x + (edge_ * static_cast<double>(column)), corner.y + level.y};
        face(cube, sides[column], at, {edge_, 0}, down, 1);
        if (cube == 0)
          svg_.text(at + Point{edge_ / 2, -14}, puzzle_.shape().position_names()[sides[column]]);
      }
      svg_.text({50, middle + leftmost.y}, std::to_string(cube + 1), {.align = Align::end});
      svg_.text({flat_x - 10, middle}, std::to_string(cube + 1), {.align = Align::end});
      if (puzzle_.shape().is_cube() || tower_[cube] < sides.size()) continue;
      svg_.text({flat_end + 10, middle}, "turned over", {.align = Align::start});
      any_flipped = true;
    }
    const std::string title = "A tower of " + describe_size(puzzle_);
    svg_.text({20, title_y}, title, {.size = 16, .align = Align::start, .bold = true});
    return svg_.finish(
        {std::ceil(flat_end + (any_flipped ? 110 : 24)),
         std::ceil(corner.y + lowest.y + (edge_ * static_cast<double>(tower_.size())) + 24)},
        title);
  }

 private:
  void face(std::size_t cube, std::size_t position, Point corner, Point first, Point second,
            double light) {
    const Color color = puzzle_.color_at(cube, tower_[cube], position);
    const Paint paint = paints_[color].shaded(light);
    svg_.polygon(std::array{corner, corner + first, corner + first + second, corner + second},
                 {.fill = paint, .width = 1.5});
    svg_.label(corner + ((first + second) * 0.5), puzzle_.color_name(color), paint, 0.3 * edge_,
               0.85 * first.x);
  }

  const Puzzle& puzzle_;
  const Tower& tower_;
  std::vector<Paint> paints_;
  double edge_;
  Svg svg_;
};

}  // namespace

void require_drawable(const Puzzle& puzzle, std::size_t most, std::string_view hint) {
  if (puzzle.cube_count() > most)
    throw InputError(
        fmt::format("this picture has room for at most {}{}", count_of(most, "cube"), hint));
}

void require_tower(const Puzzle& puzzle, const Tower& tower) {
  if (const auto fault = find_fault(puzzle, tower)) throw InputError("this is no tower: " + *fault);
}

std::string draw_tower(const Puzzle& puzzle, const Tower& tower) {
  require_drawable(puzzle, max_drawn_cubes);
  require_tower(puzzle, tower);
  return TowerPicture(puzzle, tower).draw();
}

std::string draw_pieces(const Puzzle& puzzle, const Tower& tower, std::size_t most) {
  if (!tower.empty()) require_tower(puzzle, tower);
  std::vector<std::size_t> first(std::min({puzzle.cube_count(), most, max_drawn_cubes}));
  std::iota(first.begin(), first.end(), 0);
  const Puzzle shown = select_cubes(puzzle, first);
  const std::vector<Paint> paints = paints_for(shown);
  const auto positions = shown.shape().position_names();
  constexpr Point cell{56, 32};
  constexpr Point corner{48, 28};
  const auto at = [&](std::size_t column, std::size_t row) {
    return corner +
           Point{cell.x * static_cast<double>(column), (cell.y + 4) * static_cast<double>(row)};
  };
  Svg svg;
  for (std::size_t position = 0; position < positions.size(); ++position)
    svg.text(at(position, 0) + Point{cell.x / 2, -14}, positions[position]);
  for (const std::size_t cube : first) {
    svg.text(at(0, cube) + Point{-10, cell.y / 2}, std::to_string(cube + 1), {.align = Align::end});
    for (std::size_t position = 0; position < positions.size(); ++position) {
      const Color color = shown.color_at(cube, tower.empty() ? 0 : tower[cube], position);
      svg.rectangle(at(position, cube), cell, {.fill = paints[color]});
      svg.label(at(position, cube) + (cell * 0.5), shown.color_name(color), paints[color], 14,
                0.9 * cell.x);
    }
  }
  Point end = at(positions.size(), first.size()) + Point{8, 4};
  if (const std::size_t others = puzzle.cube_count() - first.size(); others > 0) {
    svg.text({corner.x, end.y + 8},
             "and " + count_of(others, fmt::format("more {}", piece_name(puzzle))),
             {.align = Align::start});
    end.y += 24;
  }
  return svg.finish(end, describe_size(puzzle));
}

}  // namespace insanity

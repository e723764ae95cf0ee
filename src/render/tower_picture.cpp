#include <algorithm>
#include <array>

#include "puzzle/pieces.hpp"
#include "render/pictures.hpp"

namespace insanity {
namespace {

constexpr std::size_t front = 0;
constexpr std::size_t right = 3;
constexpr std::size_t top = 4;
/// In the order in which one meets them, going round the tower.
constexpr std::array<std::size_t, 4> sides_around{front, right, 1, 2};

class TowerPicture {
 public:
  TowerPicture(const Puzzle& puzzle, const Tower& tower)
      : puzzle_(puzzle),
        tower_(tower),
        paints_(paints_for(puzzle)),
        edge_(tower.size() <= 8 ? 76 : 46) {}

  std::string draw() && {
    const double title_y = 26;
    const Point corner{60, 62 + (0.6 * edge_)};
    const Point across{edge_ * 0.95, edge_ * 0.2};
    const Point away{edge_ * 0.68, edge_ * -0.36};
    const Point down{0, edge_};
    const double flat_x = corner.x + across.x + away.x + 80;
    face(0, top, corner, across, away, 1);
    for (std::size_t cube = 0; cube < tower_.size(); ++cube) {
      const Point level = corner + (down * static_cast<double>(cube));
      face(cube, front, level, across, down, 1);
      face(cube, right, level + across, away, down, 0.82);
      for (std::size_t column = 0; column < sides_around.size(); ++column) {
        const Point at{flat_x + (edge_ * static_cast<double>(column)), level.y};
        face(cube, sides_around[column], at, {edge_, 0}, down, 1);
        if (cube == 0)
          svg_.text(at + Point{edge_ / 2, -14},
                    puzzle_.shape().position_names()[sides_around[column]]);
      }
      for (const double x : {corner.x, flat_x}) {
        svg_.text({x - 10, level.y + (edge_ / 2)}, std::to_string(cube + 1), {.align = Align::end});
      }
    }
    const std::string title = "A tower of " + describe_size(puzzle_);
    svg_.text({20, title_y}, title, {.size = 16, .align = Align::start, .bold = true});
    return svg_.finish(
        {std::ceil(flat_x + (4 * edge_) + 24),
         std::ceil(corner.y + (edge_ * (static_cast<double>(tower_.size()) + 0.2)) + 24)},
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

std::string draw_tower(const Puzzle& puzzle, const Tower& tower) {
  return TowerPicture(puzzle, tower).draw();
}

}  // namespace insanity

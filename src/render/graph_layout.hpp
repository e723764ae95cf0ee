#pragma once

#include <vector>
#include "insanity/puzzle.hpp"
#include "render/svg.hpp"

namespace insanity {

/// One cube's edge, from the color on one side of the tower to that on the opposite side.
struct Arrow {
  std::size_t cube = 0;
  Color from = 0;
  Color to = 0;
};

/// Three for each cube, each from the first face of a pair to the second.
std::vector<Arrow> all_edges(const Puzzle& puzzle);

/// The paths and cycles of the factor that a tower shows on the front (`side` 0) or left (2).
std::vector<std::vector<Arrow>> arrows_of(const Puzzle& puzzle, const Tower& tower,
                                          std::size_t side);

using Curve = std::vector<Point>;

/// Where the opposite-face graph is drawn, around the origin. Every view of a puzzle's graph uses
/// one layout, so that nothing moves between them.
struct GraphLayout {
  struct Edge {
    /// From the first face of the pair to the second.
    Arrow ends;
    Curve curve{};
    /// The center of the cube's number.
    Point tag{};
  };

  double vertex_radius = 19;
  /// From the center to the border.
  double extent = 0;
  /// By color.
  std::vector<Point> vertices{};
  /// Three for each cube, in the order of its faces.
  std::vector<Edge> edges{};
};

/// Half the side of the box around a cube's number.
inline constexpr double tag_radius = 9;

/// The colors go on a circle. If they are many, they follow the first factor of `tower`, which may
/// be empty.
GraphLayout lay_out_graph(const Puzzle& puzzle, const Tower& tower);

}  // namespace insanity

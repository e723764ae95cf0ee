#pragma once

#include <vector>

#include "render/arrows.hpp"
#include "render/svg.hpp"

namespace insanity {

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

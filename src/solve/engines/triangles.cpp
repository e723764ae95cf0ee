#include "solve/engines/methods.hpp"

#include <algorithm>
#include <utility>

#include "puzzle/connections.hpp"
#include "puzzle/factor_pair.hpp"
#include "puzzle/matching.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

/// With more prisms made of the faces that the colors lack, every color is on three. Then a
/// matching of all prisms leaves no color out.
Groups padded_colors(const Puzzle& prisms) {
  Groups colors = colors_by_cube(prisms);
  std::vector<Color> filler;
  for (Color color = 0; const std::size_t faces : prisms.face_counts()) {
    for (std::size_t more = faces; more < 3; ++more) {
      filler.push_back(color);
      if (filler.size() == 3) colors.append(std::exchange(filler, {}));
    }
    ++color;
  }
  return colors;
}

}  // namespace

// A matching gives the first side. The faces that are left are a factor, as on one axis of cubes.
Tower stack_triangles(const Puzzle& prisms, const Budget& budget) {
  budget.report("matching colors");
  const Groups colors = padded_colors(prisms);
  const ColorMatching matching(colors, prisms.color_count(), budget);
  ensure(matching.crowded_cubes().empty(), "a regular bipartite graph has a perfect matching");
  Tower tower(prisms.cube_count());
  std::vector<Edge> edges(3 * tower.size());
  for (std::size_t prism = 0; prism < tower.size(); ++prism) {
    const auto faces = prisms.faces(prism);
    tower[prism] =
        static_cast<Rotation>(std::ranges::find(faces, matching.color_of(prism)) - faces.begin());
    edges[edge_id(prism, 0)] = {prisms.color_at(prism, tower[prism], 1),
                                prisms.color_at(prism, tower[prism], 2)};
  }
  budget.check();
  const DirectedFactor rest =
      direct_factor(PairGraph(std::move(edges), prisms.color_count()), FactorPair(tower.size()), 0);
  for (std::size_t prism = 0; prism < tower.size(); ++prism) {
    if (rest.near_faces[prism] != 0) tower[prism] += 3;  // Turned over.
  }
  return tower;
}

}  // namespace insanity

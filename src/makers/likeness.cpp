#include "insanity/makers.hpp"
#include "makers/canonical_order.hpp"
#include "puzzle/pair_graph.hpp"
#include "puzzle/pieces.hpp"

namespace insanity {
namespace {

/// Turning and mirroring keep just a cube's three pairs. So the graph has a vertex for each color,
/// then each cube, then each pair, which is joined to its cube and its colors.
std::vector<int> order_of(const Puzzle& puzzle) {
  const PairGraph graph(puzzle);
  const std::size_t first_cube = graph.color_count();
  const std::size_t first_pair = first_cube + graph.cube_count();
  const Groups neighbors(first_pair + graph.edge_count(), [&](auto add) {
    for (EdgeId id = 0; id < graph.edge_count(); ++id) {
      const auto join = [&](std::size_t vertex) {
        add(first_pair + id, vertex);
        add(vertex, first_pair + id);
      };
      join(first_cube + cube_of(id));
      join(graph.edge(id).a);
      if (!graph.edge(id).loop()) join(graph.edge(id).b);
    }
  });
  return canonical_order(neighbors, {first_cube, first_pair, neighbors.size()});
}

/// Finds the motion, a plain rotation if there is one, after which the cube is its image.
bool align(const Puzzle& first, std::size_t cube, const Puzzle& second, Likeness& likeness) {
  Likeness::Cube& image = likeness.cubes[cube];
  for (const bool mirrored : {false, true}) {
    image.mirrored = mirrored;
    for (std::size_t rotation = 0; rotation < first.shape().rotation_count(); ++rotation) {
      image.rotation = static_cast<Rotation>(rotation);
      bool fits = true;
      for (std::size_t position = 0; const Color color : second.faces(image.becomes)) {
        const std::size_t own = mirrored && position >= 4 ? position ^ 1 : position;
        fits = fits && likeness.colors[first.color_at(cube, image.rotation, own)] == color;
        ++position;
      }
      if (fits) return true;
    }
  }
  return false;
}

}  // namespace

// If the two are alike at all, matching their canonical orders is a mapping.
std::optional<Likeness> find_likeness(const Puzzle& first, const Puzzle& second) {
  require_cubes(first.shape(), "same");
  require_cubes(second.shape(), "same");
  const std::size_t colors = first.color_count();
  const std::size_t cubes = first.cube_count();
  if (second.color_count() != colors || second.cube_count() != cubes) return std::nullopt;
  const std::vector<int> from = order_of(first);
  const std::vector<int> to = order_of(second);
  Likeness likeness{.colors = std::vector<Color>(colors),
                    .cubes = std::vector<Likeness::Cube>(cubes)};
  for (std::size_t place = 0; place < colors; ++place) likeness.colors[from[place]] = to[place];
  for (std::size_t place = colors; place < colors + cubes; ++place) {
    const std::size_t cube = from[place] - colors;
    likeness.cubes[cube].becomes = to[place] - colors;
    if (!align(first, cube, second, likeness)) return std::nullopt;
  }
  return likeness;
}

}  // namespace insanity

#include <algorithm>
#include "insanity/makers.hpp"

#include "analysis/canonical_order.hpp"
#include "presolve/connections.hpp"
#include "puzzle/pair_graph.hpp"
#include "puzzle/pieces.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

/// Cubes that share colors, and those colors, in an order that does not depend on how they were
/// written. Two parts are alike exactly when their forms are equal.
struct CanonicalPart {
  /// Each cube's pairs, in ascending order, as places in `colors`.
  std::vector<std::pair<Color, Color>> form;
  std::vector<std::size_t> cubes;
  std::vector<Color> colors;
};

/// Turning and mirroring keep just a cube's three pairs. So the graph has a vertex for each color,
/// then each cube, then each pair, which is joined to its cube and its colors.
std::vector<int> order_of(const PairGraph& graph) {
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

CanonicalPart canonical_part(const Puzzle& puzzle, const std::vector<std::size_t>& cubes) {
  const Puzzle own = select_cubes(puzzle, cubes);
  const std::vector<int> order = order_of(PairGraph(own));
  const std::size_t colors = own.color_count();
  std::vector<Color> places(colors);
  for (Color place = 0; place < colors; ++place) places[order[place]] = place;
  CanonicalPart part{.form = {}, .cubes = {}, .colors = std::vector<Color>(colors)};
  for (const int vertex : std::span(order).subspan(colors, cubes.size())) {
    const std::size_t cube = vertex - colors;
    part.cubes.push_back(cubes[cube]);
    const auto faces = own.faces(cube);
    for (std::size_t face = 0; face < faces.size(); ++face) {
      part.colors[places[faces[face]]] = puzzle.faces(cubes[cube])[face];
      if (face % 2 == 0)
        part.form.emplace_back(std::minmax(places[faces[face]], places[faces[face + 1]]));
    }
    std::sort(part.form.end() - 3, part.form.end());
  }
  return part;
}

/// Each part goes to nauty alone, since finding that many of them are alike takes it quadratic
/// memory and more time still.
std::vector<CanonicalPart> canonical_parts(const Puzzle& puzzle) {
  std::vector<CanonicalPart> parts;
  for (const auto& cubes : connected_cubes(colors_by_cube(puzzle), puzzle.color_count()))
    parts.push_back(canonical_part(puzzle, cubes));
  std::ranges::stable_sort(parts, [](const auto& a, const auto& b) { return a.form < b.form; });
  return parts;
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

std::optional<Likeness> find_likeness(const Puzzle& first, const Puzzle& second) {
  require_cubes(first.shape(), "same");
  require_cubes(second.shape(), "same");
  const std::size_t colors = first.color_count();
  const std::size_t cubes = first.cube_count();
  if (second.color_count() != colors || second.cube_count() != cubes) return std::nullopt;
  const std::vector<CanonicalPart> from = canonical_parts(first);
  const std::vector<CanonicalPart> to = canonical_parts(second);
  if (!std::ranges::equal(from, to, {}, &CanonicalPart::form, &CanonicalPart::form))
    return std::nullopt;
  Likeness likeness{.colors = std::vector<Color>(colors),
                    .cubes = std::vector<Likeness::Cube>(cubes)};
  for (std::size_t part = 0; part < from.size(); ++part) {
    for (std::size_t place = 0; const Color color : from[part].colors)
      likeness.colors[color] = to[part].colors[place++];
    for (std::size_t place = 0; const std::size_t cube : from[part].cubes) {
      likeness.cubes[cube].becomes = to[part].cubes[place++];
      ensure(align(first, cube, second, likeness), "cubes with equal forms can be aligned");
    }
  }
  return likeness;
}

}  // namespace insanity

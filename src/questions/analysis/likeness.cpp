#include "questions/analysis/likeness.hpp"

#include <algorithm>

#include "puzzle/connections.hpp"
#include "puzzle/pair_graph.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/rules.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

/// Cubes that share colors, and those colors, in an order that does not depend on how they were
/// written. Two parts are alike exactly when their forms are equal.
struct CanonicalPart {
  /// Each piece's faces as places in `colors`, in the least order that a motion gives them.
  std::vector<Color> form;
  std::vector<std::size_t> cubes;
  std::vector<Color> colors;
};

/// Turning and mirroring keep just a cube's three pairs. So the graph has a vertex for each color,
/// then each cube, then each pair, which is joined to its cube and its colors.
std::vector<int> order_of(const PairGraph& graph, const Budget& budget) {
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
  return canonical_order(neighbors, {first_cube, first_pair, neighbors.size()}, budget);
}

/// The graph has a vertex for each color, then each prism, then each face, which is joined to its
/// prism and its color, and then each edge between two faces. If a prism cannot be turned over, an
/// edge is also joined to the color before it, which tells the two ways around apart.
std::vector<int> order_of_prisms(const Puzzle& prisms, bool mirrored, const Budget& budget) {
  const std::size_t sides = prisms.shape().side_count();
  const bool flips = prisms.shape().rotation_count() > sides;
  const std::size_t faces = prisms.cube_count() * sides;
  const std::size_t first_prism = prisms.color_count();
  const std::size_t first_face = first_prism + prisms.cube_count();
  const std::size_t first_edge = first_face + faces;
  const Groups neighbors(first_edge + faces, [&](auto add) {
    const auto join = [&](std::size_t one, std::size_t other) {
      add(one, other);
      add(other, one);
    };
    for (std::size_t face = 0; face < faces; ++face) {
      const std::size_t prism = face / sides;
      const std::size_t next = (prism * sides) + ((face + (mirrored ? sides - 1 : 1)) % sides);
      const Color color = prisms.faces(prism)[face % sides];
      join(first_face + face, first_prism + prism);
      join(first_face + face, color);
      join(first_edge + face, first_face + face);
      join(first_edge + face, first_face + next);
      if (!flips) join(first_edge + face, color);
      // Implied, but a repeated color then shows in the degrees. Where all are alike, nauty has to
      // try every vertex.
      const auto earlier = prisms.faces(prism).first(face % sides);
      if (std::ranges::find(earlier, color) == earlier.end()) join(first_prism + prism, color);
    }
  });
  return canonical_order(neighbors, {first_prism, first_face, first_edge, neighbors.size()},
                         budget);
}

/// What may be done to one piece, with the plain rotations first. A cube can be mirrored by itself
/// with no effect on the towers, but prisms only all together.
std::vector<Likeness::Cube> motions_of(const Shape& shape, bool all_mirrored) {
  std::vector<Likeness::Cube> motions;
  for (const bool mirrored : {false, true}) {
    if (!shape.is_cube() && mirrored != all_mirrored) continue;
    for (std::size_t rotation = 0; rotation < shape.rotation_count(); ++rotation)
      motions.push_back({.rotation = static_cast<Rotation>(rotation), .mirrored = mirrored});
  }
  return motions;
}

CanonicalPart canonical_part(const Puzzle& puzzle, const std::vector<std::size_t>& cubes,
                             bool mirrored, const Budget& budget) {
  const Shape& shape = puzzle.shape();
  const Puzzle own = select_cubes(puzzle, cubes);
  const std::vector<int> order =
      shape.is_cube() ? order_of(PairGraph(own), budget) : order_of_prisms(own, mirrored, budget);
  const std::size_t colors = own.color_count();
  std::vector<Color> places(colors);
  for (Color place = 0; place < colors; ++place) places[order[place]] = place;
  CanonicalPart part{.form = {}, .cubes = {}, .colors = std::vector<Color>(colors)};
  const std::vector<Likeness::Cube> motions = motions_of(shape, mirrored);
  std::vector<Color> moved(shape.face_count());
  std::vector<Color> least;
  for (const int vertex : std::span(order).subspan(colors, cubes.size())) {
    const std::size_t cube = vertex - colors;
    part.cubes.push_back(cubes[cube]);
    const auto faces = own.faces(cube);
    for (std::size_t face = 0; face < faces.size(); ++face)
      part.colors[places[faces[face]]] = puzzle.faces(cubes[cube])[face];
    least.clear();
    for (const Likeness::Cube& motion : motions) {
      for (std::size_t position = 0; position < moved.size(); ++position)
        moved[position] = places[faces[face_after(shape, motion, position)]];
      if (least.empty() || moved < least) least = moved;
    }
    part.form.insert(part.form.end(), least.begin(), least.end());
  }
  return part;
}

/// Each part goes to nauty alone, since finding that many of them are alike takes it quadratic
/// memory and more time still.
std::vector<CanonicalPart> canonical_parts(const Puzzle& puzzle, bool mirrored,
                                           const Budget& budget) {
  std::vector<CanonicalPart> parts;
  for (const auto& cubes : connected_cubes(colors_by_cube(puzzle), puzzle.color_count()))
    parts.push_back(canonical_part(puzzle, cubes, mirrored, budget));
  std::ranges::stable_sort(parts, [](const auto& a, const auto& b) { return a.form < b.form; });
  return parts;
}

/// Finds the first of the motions after which each piece is the one that it becomes.
void align(const Puzzle& first, const Puzzle& second, bool mirrored, Likeness& likeness) {
  const std::vector<Likeness::Cube> motions = motions_of(first.shape(), mirrored);
  for (std::size_t cube = 0; Likeness::Cube & image : likeness.cubes) {
    const auto faces = first.faces(cube++);
    const auto fitting = std::ranges::find_if(motions, [&](const Likeness::Cube& motion) {
      std::size_t position = 0;
      return std::ranges::all_of(second.faces(image.becomes), [&](Color color) {
        return likeness.colors[faces[face_after(first.shape(), motion, position++)]] == color;
      });
    });
    ensure(fitting != motions.end(), "pieces with equal forms can be aligned");
    image.rotation = fitting->rotation;
    image.mirrored = fitting->mirrored;
  }
}

std::optional<Likeness> likeness_of(const Puzzle& first, const Puzzle& second,
                                    const Budget& budget) {
  const Shape& shape = first.shape();
  const std::size_t colors = first.color_count();
  const std::size_t cubes = first.cube_count();
  if (second.shape() != shape || second.color_count() != colors || second.cube_count() != cubes)
    return std::nullopt;
  std::vector<CanonicalPart> from = canonical_parts(first, false, budget);
  const std::vector<CanonicalPart> to = canonical_parts(second, false, budget);
  const auto alike = [&] {
    return std::ranges::equal(from, to, {}, &CanonicalPart::form, &CanonicalPart::form);
  };
  // Only prisms that cannot be turned over differ from their mirror image.
  const bool mirrored = shape.rotation_count() == shape.side_count() && !alike();
  if (mirrored) from = canonical_parts(first, true, budget);
  if (!alike()) return std::nullopt;
  Likeness likeness{.colors = std::vector<Color>(colors),
                    .cubes = std::vector<Likeness::Cube>(cubes)};
  for (std::size_t part = 0; part < from.size(); ++part) {
    for (std::size_t place = 0; const Color color : from[part].colors)
      likeness.colors[color] = to[part].colors[place++];
    for (std::size_t place = 0; const std::size_t cube : from[part].cubes)
      likeness.cubes[cube].becomes = to[part].cubes[place++];
  }
  align(first, second, mirrored, likeness);
  return likeness;
}

}  // namespace

CanonicalForm canonical_form(const Puzzle& puzzle, const Budget& budget) {
  const auto form = [&](bool mirrored) {
    CanonicalForm parts;
    for (auto& part : canonical_parts(puzzle, mirrored, budget)) parts.push_back(part.form);
    return parts;
  };
  const bool handed = puzzle.shape().rotation_count() == puzzle.shape().side_count();
  return handed ? std::min(form(false), form(true)) : form(false);
}

Comparison compare(const Puzzle& first, const Puzzle& second, const Limits& limits) {
  for (const Puzzle* puzzle : {&first, &second}) refuse_rules(*puzzle, "a comparison");
  try {
    return {.decided = true, .likeness = likeness_of(first, second, Budget(limits))};
  } catch (const Stopped&) {
    return {};
  }
}

}  // namespace insanity

#include "puzzle/factor_pair.hpp"

#include <algorithm>
#include <cstdint>

namespace insanity {
namespace {

constexpr std::uint8_t unwalked = 6;

/// By the faces at the front and the left. Impossible ones give a rotation that does not exist.
using RotationTable = std::array<std::array<Rotation, unwalked + 1>, unwalked + 1>;

RotationTable rotations_by_front_and_left() {
  const Shape& shape = Shape::cube();
  RotationTable table{};
  for (auto& row : table) row.fill(static_cast<Rotation>(shape.rotation_count()));
  for (std::size_t index = 0; index < shape.rotation_count(); ++index) {
    const auto rotation = static_cast<Rotation>(index);
    table[shape.face_at(rotation, 0)][shape.face_at(rotation, 2)] = rotation;
  }
  return table;
}

/// Reverses the components that the rules let run only the other way.
void obey_rules(const PairGraph& graph, std::size_t axis, DirectedFactor& factor) {
  const auto near = Roles(graph).near[axis];
  std::vector<std::array<bool, 2>> barred(factor.ways.size());
  for (std::size_t cube = 0; cube < graph.cube_count(); ++cube) {
    for (const unsigned reversed : {0, 1}) {
      if ((graph.allowed(cube) & near[factor.near_faces[cube] ^ reversed]) == 0)
        barred[factor.components[cube]][reversed] = true;
    }
  }
  for (std::size_t cube = 0; cube < graph.cube_count(); ++cube) {
    const std::array<bool, 2>& own = barred[factor.components[cube]];
    if (own[0]) factor.near_faces[cube] ^= 1;
    factor.ways[factor.components[cube]] =
        static_cast<std::uint8_t>(std::ranges::count(own, false));
  }
}

}  // namespace

Roles::Roles(const PairGraph& graph) {
  const std::size_t faces = graph.of_prisms() ? cube_sides : Shape::cube().face_count();
  for (std::size_t first = 0; first < faces; ++first) {
    for (std::size_t left = 0; left < faces; ++left) {
      if (first / 2 == left / 2) continue;
      const RotationSet rotation = 1U << rotation_showing(graph, first, left);
      hidden[3 - (first / 2) - (left / 2)] |= rotation;
      front[first / 2] |= rotation;
      near[0][first] |= rotation;
      near[1][left] |= rotation;
    }
  }
}

FactorPair factors_of(const Tower& tower) {
  FactorPair factors(tower.size());
  for (std::size_t cube = 0; cube < tower.size(); ++cube) {
    for (const std::size_t axis : {0, 1})
      factors[cube][axis] = static_cast<Slot>(Shape::cube().face_at(tower[cube], 2 * axis) / 2);
  }
  return factors;
}

bool axes_differ(const PairGraph& graph, const FactorPair& factors) {
  for (std::size_t cube = 0; cube < factors.size(); ++cube) {
    if (graph.edge(edge_id(cube, factors[cube][0])) != graph.edge(edge_id(cube, factors[cube][1])))
      return true;
  }
  return false;
}

// Walking a path or cycle in one direction leaves every color at most once and enters it at most
// once, so the colors that are left make one side.
DirectedFactor direct_factor(const PairGraph& graph, const FactorPair& factors, std::size_t axis) {
  const auto shown = [&](std::size_t cube) {
    return graph.edge(edge_id(cube, factors[cube][axis]));
  };
  const Groups cubes_at(graph.color_count(), [&](auto add) {
    for (std::size_t cube = 0; cube < factors.size(); ++cube) {
      add(shown(cube).a, cube);
      add(shown(cube).b, cube);
    }
  });

  DirectedFactor factor{.near_faces = std::vector(factors.size(), unwalked),
                        .components = std::vector<std::uint32_t>(factors.size())};
  std::vector<std::uint32_t> passed(graph.color_count());
  const auto step_from = [&](Color& color) {
    while (passed[color] < cubes_at[color].size()) {
      const std::uint32_t cube = cubes_at[color][passed[color]++];
      if (factor.near_faces[cube] != unwalked) continue;
      const Edge edge = shown(cube);
      factor.near_faces[cube] =
          static_cast<std::uint8_t>((2 * factors[cube][axis]) + (edge.a == color ? 0 : 1));
      factor.components[cube] = static_cast<std::uint32_t>(factor.ways.size());
      color = edge.opposite(color);
      return true;
    }
    return false;
  };

  // Paths go first, so that each is walked from one of its ends. A color is an end of one path if
  // it has an odd number of edges.
  std::vector<bool> ended(graph.color_count());
  for (const bool paths_only : {true, false}) {
    for (Color start = 0; start < graph.color_count(); ++start) {
      Color color = start;
      if ((paths_only && (cubes_at[start].size() % 2 == 0 || ended[start])) || !step_from(color))
        continue;
      while (step_from(color)) {
      }
      ended[color] = true;
      factor.ways.push_back(2);
    }
  }
  if (graph.ruled()) obey_rules(graph, axis, factor);
  return factor;
}

Rotation rotation_showing(const PairGraph& graph, std::size_t front, std::size_t left) {
  static const RotationTable table = rotations_by_front_and_left();
  if (!graph.of_prisms()) return table[front][left];
  // A cube's front, back, left and right are these faces of the prism.
  const auto own = [](std::size_t face) { return (face / 2) + (2 * (face % 2)); };
  const bool flipped = own(left) != (own(front) + 1) % cube_sides;
  return static_cast<Rotation>(own(front) + (flipped ? cube_sides : 0));
}

Tower tower_showing(const PairGraph& graph, std::span<const std::uint8_t> fronts,
                    std::span<const std::uint8_t> lefts) {
  Tower tower(fronts.size());
  for (std::size_t cube = 0; cube < tower.size(); ++cube)
    tower[cube] = rotation_showing(graph, fronts[cube], lefts[cube]);
  return tower;
}

Tower build_tower(const PairGraph& graph, const FactorPair& factors) {
  return tower_showing(graph, direct_factor(graph, factors, 0).near_faces,
                       direct_factor(graph, factors, 1).near_faces);
}

}  // namespace insanity

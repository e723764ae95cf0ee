#include "puzzle/factor_pair.hpp"

#include <cstdint>

namespace insanity {
namespace {

/// For each cube, the face of its edge that goes to the near side of the axis (front, or left).
/// A factor is a set of paths and cycles. Walking each in one direction leaves every color at most
/// once and enters it at most once, so the colors that are left make one side.
std::vector<std::uint8_t> near_faces(const PairGraph& graph, const FactorPair& factors,
                                     std::size_t axis) {
  const auto shown = [&](std::size_t cube) {
    return graph.edge(edge_id(cube, factors[cube][axis]));
  };
  const Groups cubes_at(graph.color_count(), [&](auto add) {
    for (std::size_t cube = 0; cube < factors.size(); ++cube) {
      add(shown(cube).a, cube);
      add(shown(cube).b, cube);
    }
  });

  constexpr std::uint8_t unwalked = 6;
  std::vector<std::uint8_t> near(factors.size(), unwalked);
  const auto step_from = [&](Color& color) {
    for (const std::uint32_t cube : cubes_at[color]) {
      if (near[cube] != unwalked) continue;
      const Edge edge = shown(cube);
      near[cube] = static_cast<std::uint8_t>((2 * factors[cube][axis]) + (edge.a == color ? 0 : 1));
      color = edge.opposite(color);
      return true;
    }
    return false;
  };

  // Paths go first, so that each is walked from one of its ends.
  for (const bool paths_only : {true, false}) {
    for (Color start = 0; start < graph.color_count(); ++start) {
      if (paths_only && cubes_at[start].size() != 1) continue;
      for (Color color = start; step_from(color);) {
      }
    }
  }
  return near;
}

}  // namespace

Tower build_tower(const PairGraph& graph, const FactorPair& factors) {
  const Shape& shape = Shape::cube();
  constexpr std::size_t front = 0;
  constexpr std::size_t left = 2;
  std::array<std::array<Rotation, 7>, 7> rotation_with{};
  for (auto& row : rotation_with) row.fill(static_cast<Rotation>(shape.rotation_count()));
  for (std::size_t index = 0; index < shape.rotation_count(); ++index) {
    const auto rotation = static_cast<Rotation>(index);
    rotation_with[shape.face_at(rotation, front)][shape.face_at(rotation, left)] = rotation;
  }

  const auto fronts = near_faces(graph, factors, 0);
  const auto lefts = near_faces(graph, factors, 1);
  Tower tower(factors.size());
  for (std::size_t cube = 0; cube < tower.size(); ++cube) {
    tower[cube] = rotation_with[fronts[cube]][lefts[cube]];
  }
  return tower;
}

}  // namespace insanity

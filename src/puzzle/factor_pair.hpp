#pragma once

#include <array>
#include <vector>

#include "insanity/puzzle.hpp"
#include "puzzle/pair_graph.hpp"

namespace insanity {

/// The edge that one cube shows on each axis: front-back, then left-right.
using Axes = std::array<Slot, 2>;

/// Two factors that share no edge, cube by cube.
using FactorPair = std::vector<Axes>;

/// For each of a piece's edges, the rotations that hide it, and those that show it front and back.
struct Roles {
  explicit Roles(const PairGraph& graph);

  std::array<RotationSet, 3> hidden{}, front{};
  /// For each axis and face, those that bring the face to the near side.
  std::array<std::array<RotationSet, 6>, 2> near{};
};

/// The edges that a tower of cubes shows.
FactorPair factors_of(const Tower& tower);

/// Whether some cube shows other colors on one axis than on the other.
bool axes_differ(const PairGraph& graph, const FactorPair& factors);

/// A factor with its paths and cycles directed, so that it puts no color twice on either side.
struct DirectedFactor {
  /// For each cube, the face that goes to the near side of the axis: the front, or the left.
  std::vector<std::uint8_t> near_faces;
  /// For each cube, its path or cycle, from 0.
  std::vector<std::uint32_t> components;
  /// For each of those, the ways that it may run: 2 if it can be reversed on its own, and fewer
  /// only under rules.
  std::vector<std::uint8_t> ways{};
};

/// The directions depend only on the cubes' order, the colors of their edges and the rules.
DirectedFactor direct_factor(const PairGraph& graph, const FactorPair& factors, std::size_t axis);

/// The rotation that brings these ends of a piece's edges to the front and to the left.
Rotation rotation_showing(const PairGraph& graph, std::size_t front, std::size_t left);
Tower tower_showing(const PairGraph& graph, std::span<const std::uint8_t> fronts,
                    std::span<const std::uint8_t> lefts);

/// Turns each cube so that it shows its two edges, with no color twice on a side.
/// If the edges are not two disjoint factors, the result is a tower that the verifier rejects, with
/// one repeat for each end beyond two that a color has on an axis.
Tower build_tower(const PairGraph& graph, const FactorPair& factors);

}  // namespace insanity

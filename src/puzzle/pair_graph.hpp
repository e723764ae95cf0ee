#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "insanity/puzzle.hpp"
#include "puzzle/rules.hpp"
#include "support/groups.hpp"

namespace insanity {

/// A tower of cubes shows each color at most this often.
inline constexpr int cube_sides = 4;

/// Cube i has the edges 3i, 3i + 1 and 3i + 2: its front-back, left-right and top-bottom pairs.
using EdgeId = std::uint32_t;

/// Which of its cube's three edges an edge is: 0, 1 or 2.
using Slot = std::uint8_t;

constexpr EdgeId edge_id(std::size_t cube, unsigned slot) {
  return static_cast<EdgeId>((3 * cube) + slot);
}
constexpr std::uint32_t cube_of(EdgeId edge) {
  return edge / 3;
}
constexpr Slot slot_of(EdgeId edge) {
  return static_cast<Slot>(edge % 3);
}
/// The cube's next edge (`step` 1) or the one after that (`step` 2), going round.
constexpr EdgeId sibling(EdgeId edge, unsigned step) {
  return edge_id(cube_of(edge), (edge + step) % 3);
}

/// The colors of two opposite faces. A dead edge must stay hidden, so its colors are forgotten.
struct Edge {
  static constexpr Color no_color = std::numeric_limits<Color>::max();
  Color a = no_color;
  Color b = no_color;

  [[nodiscard]] bool dead() const { return a == no_color; }
  [[nodiscard]] bool loop() const { return a == b; }
  [[nodiscard]] Color opposite(Color color) const { return a ^ b ^ color; }
  /// Equal edges join the same colors, whichever way round.
  bool operator==(const Edge& other) const {
    return std::minmax(a, b) == std::minmax(other.a, other.b);
  }
};

/// Cubes have one. So do square prisms that may be turned over, which are cubes whose top and
/// bottom must stay hidden.
inline bool has_pair_graph(const Shape& shape) {
  return shape.side_count() == cube_sides && shape.rotation_count() > cube_sides;
}

/// The opposite-face graph: colors are vertices, and each cube gives three edges.
/// A factor takes one live edge from every cube, and no color more than twice.
/// Without rules, a tower exists exactly when two factors share no edge.
class PairGraph {
 public:
  explicit PairGraph(const Puzzle& puzzle);
  /// `allowed` has the rotations that rules leave to each cube, or is empty.
  PairGraph(std::vector<Edge> edges, std::size_t color_count, bool of_prisms = false,
            std::vector<RotationSet> allowed = {});

  /// Rules tell the sides apart, so that neither the axes nor their ends can be exchanged.
  [[nodiscard]] bool ruled() const { return !allowed_.empty(); }
  [[nodiscard]] RotationSet allowed(std::size_t cube) const {
    return ruled() ? allowed_[cube] : all_rotations();
  }
  [[nodiscard]] RotationSet all_rotations() const { return of_prisms_ ? 0xff : 0xffffff; }

  /// Whether its towers are of square prisms, and so in their rotations.
  [[nodiscard]] bool of_prisms() const { return of_prisms_; }

  [[nodiscard]] std::size_t cube_count() const { return edges_.size() / 3; }
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  [[nodiscard]] std::size_t color_count() const { return ends_.size(); }
  [[nodiscard]] const Edge& edge(EdgeId id) const { return edges_[id]; }

  /// The live edges at a color, ascending, with a loop listed twice.
  [[nodiscard]] std::span<const EdgeId> ends(Color color) const { return ends_[color]; }

  /// Whether there is no color to spare, so that a factor has every color exactly twice.
  [[nodiscard]] bool tight() const { return color_count() <= cube_count(); }

  /// The faces that the colors could show, at most four each, less the four that each cube needs.
  /// Below zero there is no tower, and at zero every color must show all that it can.
  [[nodiscard]] std::int64_t spare_faces() const { return spare_faces_; }

  /// How many faces of a color must show, since the others cannot make up for more.
  [[nodiscard]] std::size_t least_shown(Color color) const;

  /// Whether the edges that any tower hides are a third factor, so that all roles can be exchanged.
  [[nodiscard]] bool three_factors() const;

  /// This graph, with the given edges dead.
  [[nodiscard]] PairGraph hiding(std::span<const EdgeId> hidden) const;

 private:
  std::vector<Edge> edges_;
  Groups ends_;
  std::int64_t spare_faces_ = 0;
  bool of_prisms_;
  std::vector<RotationSet> allowed_;
};

}  // namespace insanity

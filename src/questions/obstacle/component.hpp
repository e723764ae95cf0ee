#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzle/placements.hpp"
#include "support/budget.hpp"
#include "support/groups.hpp"

namespace insanity::obstacle {

using CubeList = std::vector<std::size_t>;
/// An index into a component's pieces.
using Piece = std::uint32_t;

/// Whether the obstacles that a search is looking for must have a piece, may have it, or lack it.
enum class Role : std::uint8_t { chosen, free, barred };

/// Some pieces of a puzzle as a puzzle of their own, with the tables that all threads share.
struct Component {
  Component(const Puzzle& whole, CubeList own, const Budget& budget);

  /// These pieces' indexes in the whole puzzle.
  [[nodiscard]] CubeList in_whole(std::span<const std::size_t> pieces) const;

  CubeList cubes;
  Puzzle puzzle;
  Placements placements;
  /// For each color, the piece of each face that has it.
  Groups painted;
  /// For each piece, option and side, twice the slot of the face there; and 1 more if the face
  /// before it goes into the same slot.
  std::vector<std::uint32_t> claims;
};

}  // namespace insanity::obstacle

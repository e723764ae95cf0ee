#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "insanity/makers.hpp"

namespace insanity {

/// The quarter turns that lead from any rotation of a cube to any other.
class TurnTable {
 public:
  static constexpr std::size_t rotations = 24;
  using Distances = std::array<std::uint8_t, rotations>;

  TurnTable();

  /// From this rotation to each, and so also back.
  [[nodiscard]] const Distances& distances(std::size_t from) const { return distances_[from]; }

  /// A shortest way from rotation 0.
  [[nodiscard]] std::vector<Turn> way_to(std::size_t cube, Rotation goal) const;

 private:
  std::array<std::array<Rotation, 6>, rotations> after_{};
  std::array<Distances, rotations> distances_{};
};

/// The fewest moves that take a piece of any shape from rotation 0 to this one.
std::vector<Turn> way_to(const Shape& shape, std::size_t cube, Rotation goal);

/// How a piece stands after one of those moves.
Rotation turned(const Shape& shape, Rotation before, Turn turn);

}  // namespace insanity

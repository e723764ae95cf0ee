#pragma once

#include <cstdint>
#include <vector>

#include "insanity/puzzle.hpp"
#include "puzzle/rules.hpp"

namespace insanity {

/// A bit for each side.
using SideSet = std::uint16_t;

/// The sides on which a tower under construction shows each color. The puzzle must outlive it.
class SideOccupancy {
 public:
  explicit SideOccupancy(const Puzzle& puzzle);

  [[nodiscard]] SideSet sides_of(Color color) const { return sides_of_[color]; }

  /// The rotations in which the cube would repeat no color.
  [[nodiscard]] RotationSet fitting(std::size_t cube) const {
    RotationSet rotations = all_;
    for (std::size_t face = 0; const Color color : puzzle_->faces(cube))
      rotations &= ~blocked_[(face++ << sides_) + sides_of_[color]];
    return rotations;
  }

  /// Adds a cube that fits, or takes it away again.
  void toggle(std::size_t cube, Rotation rotation) {
    const auto faces = puzzle_->faces(cube);
    for (std::size_t side = 0; side < sides_; ++side)
      sides_of_[faces[puzzle_->shape().face_at(rotation, side)]] ^=
          static_cast<SideSet>(1U << side);
  }

 private:
  const Puzzle* puzzle_;
  std::size_t sides_;
  RotationSet all_;
  std::vector<SideSet> sides_of_;
  /// For each face and set of sides, the rotations that put the face on one of those sides.
  std::vector<RotationSet> blocked_;
};

/// The rotations of a cube that show the same colors as this one on all sides.
RotationSet lookalikes(const Puzzle& puzzle, std::size_t cube, Rotation rotation);

/// The first of each set of rotations that look alike.
RotationSet distinct_rotations(const Puzzle& puzzle, std::size_t cube);

}  // namespace insanity

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engines/decider.hpp"

// This is the cross-check, so it shares nothing with the other engines but the puzzle model.
namespace insanity {

/// A tower that is built from cube 1 up, with no color twice on a side.
class PartialTower {
 public:
  /// The first cube skips the rotations that just turn the whole tower.
  explicit PartialTower(const Puzzle& puzzle);

  [[nodiscard]] const Tower& rotations() const { return rotations_; }
  [[nodiscard]] bool complete() const { return rotations_.size() == puzzle_.cube_count(); }

  /// The rotations to try for the next cube: one of those that look alike on all sides.
  [[nodiscard]] std::span<const Rotation> candidates();

  [[nodiscard]] bool fits(Rotation rotation) const;
  void push(Rotation rotation);
  void pop();

  /// Goes on to the next node of the search, depth first. Returns false once there is none.
  bool step();

 private:
  [[nodiscard]] std::size_t place(std::size_t cube, Rotation rotation, std::size_t side) const {
    return (puzzle_.color_at(cube, rotation, side) * sides_) + side;
  }

  [[nodiscard]] bool alike(std::size_t cube, Rotation first, Rotation second) const;

  const Puzzle& puzzle_;
  std::size_t sides_;
  Tower rotations_;
  std::vector<std::uint8_t> shown_;
  /// For the cubes reached so far.
  std::vector<std::vector<Rotation>> candidates_;
};

/// Plain depth-first search over rotations, on one thread. The puzzle must outlive it.
std::unique_ptr<Decider> make_backtracker(const Puzzle& puzzle);

/// About what it spends on a node.
inline constexpr Effort backtrack_node_effort = 100;

}  // namespace insanity

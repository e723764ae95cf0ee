#pragma once

#include <memory>
#include <vector>

#include "puzzle/side_occupancy.hpp"
#include "solve/engines/decider.hpp"

// This is the cross-check, so it must share no logic with the searches of `graph` and `cover`.
namespace insanity {

/// A tower that is built from cube 1 up, with no color twice on a side. The puzzle must outlive it.
class PartialTower {
 public:
  explicit PartialTower(const Puzzle& puzzle);

  [[nodiscard]] const Tower& rotations() const { return rotations_; }
  [[nodiscard]] bool complete() const { return rotations_.size() == cubes_; }
  [[nodiscard]] SideSet sides_of(Color color) const { return sides_.sides_of(color); }

  /// The rotations in which the next cube fits.
  [[nodiscard]] RotationSet fitting() const {
    return complete() ? 0 : sides_.fitting(rotations_.size());
  }

  /// Of those, one of each look that the rules allow. Without rules, the first cube skips the
  /// rotations that just turn the whole tower.
  [[nodiscard]] RotationSet moves() const { return fitting() & distinct_[rotations_.size()]; }
  /// The same, as a list.
  [[nodiscard]] std::vector<Rotation> candidates() const;

  void push(Rotation rotation) {
    sides_.toggle(rotations_.size(), rotation);
    rotations_.push_back(rotation);
    if (rotations_.size() == distinct_.size()) reach_next_cube();
  }

  void pop() {
    sides_.toggle(rotations_.size() - 1, rotations_.back());
    rotations_.pop_back();
  }

 private:
  void reach_next_cube();

  const Puzzle& puzzle_;
  std::size_t cubes_;
  SideOccupancy sides_;
  Tower rotations_;
  /// For the cubes reached so far.
  std::vector<RotationSet> distinct_{0};
};

/// Plain depth-first search over rotations, on one thread. The puzzle must outlive it.
std::unique_ptr<Decider> make_backtracker(const Puzzle& puzzle);

/// About what it spends on a node.
inline constexpr Effort backtrack_node_effort = 30;

}  // namespace insanity

#include "engines/backtracker.hpp"

#include <algorithm>
#include <numeric>

#include "puzzle/symmetry.hpp"

namespace insanity {
namespace {

class Backtracker : public Decider {
 public:
  explicit Backtracker(const Puzzle& puzzle) : tower_(puzzle) {}

  std::optional<Result> advance(Effort effort, const Budget& budget) override {
    for (Effort nodes = 0; nodes <= effort / backtrack_node_effort;) {
      if (tower_.complete()) return solved(Engine::backtrack, tower_.rotations());
      const auto candidates = tower_.candidates();
      std::size_t& tried = tried_.back();
      while (tried < candidates.size() && !tower_.fits(candidates[tried])) ++tried;
      if (tried < candidates.size()) {
        tower_.push(candidates[tried++]);
        tried_.push_back(0);
        if (++nodes % 4096 != 0) continue;
        budget.check();
        budget.report("backtracking");
      } else if (tower_.rotations().empty()) {
        return unsolvable(Engine::backtrack,
                          "a complete search by the backtrack engine found no tower");
      } else {
        tower_.pop();
        tried_.pop_back();
      }
    }
    return std::nullopt;
  }

 private:
  PartialTower tower_;
  /// For each cube on the tower and the next one, how many candidates it has tried.
  std::vector<std::size_t> tried_{0};
};

}  // namespace

PartialTower::PartialTower(const Puzzle& puzzle)
    : puzzle_(puzzle),
      sides_(puzzle.shape().side_count()),
      shown_(puzzle.color_count() * sides_),
      candidates_{rotations_up_to_symmetry(puzzle.shape())} {}

std::span<const Rotation> PartialTower::candidates() {
  const std::size_t cube = rotations_.size();
  if (cube < candidates_.size()) return candidates_[cube];
  std::vector<Rotation>& distinct = candidates_.emplace_back();
  for (std::size_t index = 0; index < puzzle_.shape().rotation_count(); ++index) {
    const auto rotation = static_cast<Rotation>(index);
    const auto alike = [&](Rotation other) {
      std::size_t side = 0;
      while (side < sides_ && place(cube, rotation, side) == place(cube, other, side)) ++side;
      return side == sides_;
    };
    if (std::ranges::none_of(distinct, alike)) distinct.push_back(rotation);
  }
  return distinct;
}

bool PartialTower::fits(Rotation rotation) const {
  for (std::size_t side = 0; side < sides_; ++side) {
    if (shown_[place(rotations_.size(), rotation, side)] != 0) return false;
  }
  return true;
}

void PartialTower::push(Rotation rotation) {
  for (std::size_t side = 0; side < sides_; ++side) {
    shown_[place(rotations_.size(), rotation, side)] = 1;
  }
  rotations_.push_back(rotation);
}

void PartialTower::pop() {
  const Rotation rotation = rotations_.back();
  rotations_.pop_back();
  for (std::size_t side = 0; side < sides_; ++side) {
    shown_[place(rotations_.size(), rotation, side)] = 0;
  }
}

std::unique_ptr<Decider> make_backtracker(const Puzzle& puzzle) {
  return std::make_unique<Backtracker>(puzzle);
}

}  // namespace insanity

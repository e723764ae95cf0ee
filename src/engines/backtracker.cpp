#include "engines/backtracker.hpp"

#include <algorithm>

#include "puzzle/symmetry.hpp"

namespace insanity {
namespace {

class Backtracker : public Decider {
 public:
  explicit Backtracker(const Puzzle& puzzle) : tower_(puzzle) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    budget.report("backtracking");
    Effort nodes = 0;
    const RecordedAtEnd work(budget, [&] { return Stats{.nodes = nodes}; });
    while (nodes <= effort / backtrack_node_effort) {
      budget.check_rarely(nodes);
      if (!tower_.step()) return exhausted_by(Engine::backtrack);
      ++nodes;
      if (tower_.complete()) return solved(Engine::backtrack, tower_.rotations());
    }
    return std::nullopt;
  }

 private:
  PartialTower tower_;
};

}  // namespace

PartialTower::PartialTower(const Puzzle& puzzle)
    : puzzle_(puzzle),
      sides_(puzzle.shape().side_count()),
      shown_(puzzle.color_count() * sides_),
      candidates_{rotations_up_to_symmetry(puzzle.shape())} {}

bool PartialTower::alike(std::size_t cube, Rotation first, Rotation second) const {
  std::size_t side = 0;
  while (side < sides_ && place(cube, first, side) == place(cube, second, side)) ++side;
  return side == sides_;
}

std::span<const Rotation> PartialTower::candidates() {
  const std::size_t cube = rotations_.size();
  if (complete()) return {};
  if (cube < candidates_.size()) return candidates_[cube];
  std::vector<Rotation>& distinct = candidates_.emplace_back();
  for (std::size_t index = 0; index < puzzle_.shape().rotation_count(); ++index) {
    const auto rotation = static_cast<Rotation>(index);
    if (std::ranges::none_of(distinct,
                             [&](Rotation other) { return alike(cube, rotation, other); })) {
      distinct.push_back(rotation);
    }
  }
  return distinct;
}

bool PartialTower::step() {
  for (int tried = -1;; pop()) {
    for (const Rotation rotation : candidates()) {
      if (rotation <= tried || !fits(rotation)) continue;
      push(rotation);
      return true;
    }
    if (rotations_.empty()) return false;
    tried = rotations_.back();
  }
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

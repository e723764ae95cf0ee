#include "solve/engines/backtracker.hpp"

#include <bit>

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
      if (!step()) return exhausted_by(Engine::backtrack);
      ++nodes;
      if (tower_.complete()) return solved(Engine::backtrack, tower_.rotations());
    }
    return std::nullopt;
  }

 private:
  /// Goes on to the next node, depth first. Returns false once there is none.
  bool step() {
    RotationSet moves = tower_.moves();
    for (; moves == 0; untried_.pop_back()) {
      if (untried_.empty()) return false;
      moves = untried_.back();
      tower_.pop();
    }
    tower_.push(static_cast<Rotation>(std::countr_zero(moves)));
    untried_.push_back(moves & (moves - 1));
    return true;
  }

  /// For each cube in the tower.
  std::vector<RotationSet> untried_;
  PartialTower tower_;
};

}  // namespace

PartialTower::PartialTower(const Puzzle& puzzle)
    : puzzle_(puzzle), cubes_(puzzle.cube_count()), sides_(puzzle) {
  distinct_.front() = puzzle.ruled() ? allowed_rotations(puzzle, 0)
                                     : rotation_set(rotations_up_to_symmetry(puzzle.shape()));
}

// Not by `distinct_rotations`, on which `cover` relies.
void PartialTower::reach_next_cube() {
  const std::size_t cube = rotations_.size();
  RotationSet& distinct = distinct_.emplace_back();
  if (complete()) return;
  const std::size_t sides = puzzle_.shape().side_count();
  const auto alike = [&](Rotation first, Rotation second) {
    std::size_t side = 0;
    while (side < sides &&
           puzzle_.color_at(cube, first, side) == puzzle_.color_at(cube, second, side))
      ++side;
    return side == sides;
  };
  for (std::size_t index = 0; index < puzzle_.shape().rotation_count(); ++index) {
    Rotation first = 0;
    while (!alike(first, static_cast<Rotation>(index))) ++first;
    distinct |= 1U << first;
  }
  distinct &= allowed_rotations(puzzle_, cube);
}

std::vector<Rotation> PartialTower::candidates() const {
  std::vector<Rotation> list;
  for (RotationSet rest = moves(); rest != 0; rest &= rest - 1)
    list.push_back(static_cast<Rotation>(std::countr_zero(rest)));
  return list;
}

std::unique_ptr<Decider> make_backtracker(const Puzzle& puzzle) {
  return std::make_unique<Backtracker>(puzzle);
}

}  // namespace insanity

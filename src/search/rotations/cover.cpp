#include "search/rotations/cover.hpp"

#include "puzzle/symmetry.hpp"
#include "support/invariant.hpp"

namespace insanity {

// The checker of certificates takes a color for primary only if none is spare.
Cover::Cover(const Puzzle& puzzle, Goal goal, const Budget& budget,
             std::span<const RotationSet> kept)
    : puzzle_(puzzle), goal_(goal), all_show_(!puzzle.shape().is_cube() && goal != Goal::proof) {
  const Shape& shape = puzzle_.shape();
  std::vector<RotationSet> showing(shape.face_count());
  for (std::size_t rotation = 0; rotation < shape.rotation_count(); ++rotation) {
    for (std::size_t position = 0; position < shape.face_count(); ++position) {
      const std::size_t face = shape.face_at(static_cast<Rotation>(rotation), position);
      bringing_[face][position] |= 1U << rotation;
      if (position < shape.side_count()) showing[face] |= 1U << rotation;
    }
  }
  faces_ = Groups(puzzle.color_count(), [&](auto add) {
    for (std::size_t piece = 0; piece < puzzle.cube_count(); budget.check_rarely(++piece)) {
      for (std::size_t face = 0; face < shape.face_count(); ++face) {
        if (kept.empty() || (kept[piece] & showing[face]) != 0)
          add(puzzle.faces(piece)[face], (16 * piece) + face);
      }
    }
  });
  for (std::size_t piece = 0; piece < puzzle.cube_count(); budget.check_rarely(++piece)) {
    options_.push_back(distinct_rotations(puzzle, piece) & allowed_rotations(puzzle, piece));
    if (!kept.empty()) options_.back() &= kept[piece];
  }
  // Forced moves would take long to see that faces or colors cannot add up.
  std::size_t colors = 0;
  for (Color color = 0; color < puzzle.color_count(); ++color) {
    colors += faces_[color].empty() ? 0 : 1;
    if (all_show_ && faces_[color].size() > shape.side_count()) options_.front() = 0;
  }
  if (colors < puzzle.cube_count()) options_.front() = 0;
  tight_ = colors <= puzzle.cube_count();
}

// Turning the tower takes any option to one of these rotations, or to one that looks like it.
std::vector<RotationSet> Cover::options_around(std::size_t anchor) const {
  std::vector<RotationSet> options = options_;
  // A prism that has all of the rules can be brought to any rotation that obeys them.
  if (goal_ == Goal::any && !puzzle_.shape().is_cube() && puzzle_.ruled() &&
      puzzle_.rules_of(anchor).size() == puzzle_.rules().size())
    options[anchor] &= -options[anchor];
  if (goal_ == Goal::proof || puzzle_.ruled()) return options;
  RotationSet still = 0;
  for (const Rotation rotation : rotations_up_to_symmetry(puzzle_.shape()))
    still |= lookalikes(puzzle_, anchor, rotation);
  options[anchor] &= still;
  return options;
}

Tower tower_of(std::span<const RotationSet> left) {
  Tower tower(left.size());
  for (std::size_t piece = 0; piece < left.size(); ++piece) {
    ensure(std::has_single_bit(left[piece]), "a leaf has no open piece");
    tower[piece] = static_cast<Rotation>(std::countr_zero(left[piece]));
  }
  return tower;
}

}  // namespace insanity

#include "questions/obstacle/component.hpp"

#include <utility>

#include "puzzle/pieces.hpp"

namespace insanity::obstacle {

Component::Component(const Puzzle& whole, CubeList own, const Budget& budget)
    : cubes(std::move(own)),
      puzzle(select_cubes(whole, cubes)),
      placements(puzzle, Remedy::leave_out),
      painted(puzzle.color_count(), [&](const auto& add) {
        for (std::size_t piece = 0; piece < cubes.size(); ++piece) {
          budget.check_rarely(piece);
          for (const Color color : puzzle.faces(piece)) add(color, piece);
        }
      }) {
  claims.reserve(cubes.size() * placements.left_out() * puzzle.shape().side_count());
  for (std::size_t piece = 0; piece < cubes.size(); ++piece) {
    budget.check_rarely(piece);
    for (Option option = 0; option < placements.left_out(); ++option) {
      std::size_t last = SIZE_MAX;
      placements.for_each_slot(piece, option, [&](std::size_t slot) {
        const bool again = std::exchange(last, slot) == slot;
        claims.push_back(static_cast<std::uint32_t>((2 * slot) + (again ? 1 : 0)));
      });
    }
  }
}

CubeList Component::in_whole(std::span<const std::size_t> pieces) const {
  CubeList indexes;
  indexes.reserve(pieces.size());
  for (const std::size_t piece : pieces) indexes.push_back(cubes[piece]);
  return indexes;
}

}  // namespace insanity::obstacle

#include "search/rotations/rotation_space.hpp"

#include <numeric>

#include "support/invariant.hpp"

namespace insanity {

LaneProblem for_lanes(const Cover& cover, std::vector<RotationSet> root) {
  const Puzzle& puzzle = cover.puzzle();
  ensure(puzzle.cube_count() <= lanes::max_pieces, "the sums over the pieces fit a lane");
  const std::size_t sides = puzzle.shape().side_count();
  LaneProblem problem{.laid_out = {.pieces = puzzle.cube_count(),
                                   .choices = puzzle.shape().rotation_count(),
                                   .arity = sides},
                      .root = std::move(root),
                      .ids_per_piece = Cover::option_id(1, 0),
                      .pieces = std::vector<std::uint32_t>(puzzle.cube_count()),
                      .traced_items = sides * puzzle.color_count(),
                      .items = std::vector<std::uint32_t>(sides * puzzle.color_count())};
  std::iota(problem.pieces.begin(), problem.pieces.end(), 0);
  std::iota(problem.items.begin(), problem.items.end(), 0);
  lanes::Problem& laid_out = problem.laid_out;
  for (Color color = 0; color < puzzle.color_count(); ++color) {
    const std::int16_t least = cover.is_primary(color) ? 1 : 0;
    laid_out.ranges.insert(laid_out.ranges.end(), sides, {.least = least, .most = 1});
  }
  for (std::size_t option = 0; option < laid_out.options(); ++option) {
    const auto rotation = static_cast<Rotation>(option % laid_out.choices);
    for (std::size_t side = 0; side < sides; ++side) {
      const Color color = puzzle.color_at(option / laid_out.choices, rotation, side);
      laid_out.items.push_back(lanes::item_at((color * sides) + side));
    }
  }
  return problem;
}

}  // namespace insanity

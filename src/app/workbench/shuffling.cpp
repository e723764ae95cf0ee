#include <algorithm>
#include <map>

#include "app/workbench/handouts.hpp"
#include "support/random.hpp"

namespace insanity::workbench {
namespace {

/// As the pieces are written: 0 for a tower, 1 if one piece is to blame for all repeats, or else 2.
int pieces_astray(const Puzzle& puzzle) {
  std::map<std::pair<std::size_t, Color>, std::vector<std::size_t>> showing;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    for (std::size_t side = 0; side < puzzle.shape().side_count(); ++side)
      showing[{side, puzzle.faces(cube)[side]}].push_back(cube);
  }
  std::erase_if(showing, [](const auto& entry) { return entry.second.size() == 1; });
  if (showing.empty()) return 0;
  const auto is_in_all = [&](std::size_t cube) {
    return std::ranges::all_of(showing, [&](const auto& entry) {
      return entry.second.size() == 2 && std::ranges::count(entry.second, cube) == 1;
    });
  };
  // Among two or three pieces, that says little about the answer.
  return puzzle.cube_count() > 3 && std::ranges::any_of(showing.begin()->second, is_in_all) ? 1 : 2;
}

Puzzle shuffled(const Puzzle& puzzle, Random& random) {
  std::vector<Color> faces;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    const auto rotation = static_cast<Rotation>(random.below(puzzle.shape().rotation_count()));
    for (std::size_t position = 0; position < puzzle.shape().face_count(); ++position)
      faces.push_back(puzzle.color_at(cube, rotation, position));
  }
  return {std::move(faces), puzzle.color_names(), puzzle.shape()};
}

}  // namespace

Puzzle handed_out(const Puzzle& puzzle) {
  // With enough spare colors, every position is a tower.
  constexpr int tries = 200;
  Random random(1);
  Puzzle best = puzzle;
  for (int round = 0; round < tries && pieces_astray(best) < 2; ++round) {
    Puzzle next = shuffled(puzzle, random);
    if (pieces_astray(next) > pieces_astray(best)) best = std::move(next);
  }
  return best;
}

}  // namespace insanity::workbench

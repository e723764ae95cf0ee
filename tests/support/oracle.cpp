#include "tests/support/oracle.hpp"

#include "puzzle/pieces.hpp"

namespace insanity::tests {
namespace {

bool clashes(const Puzzle& puzzle, const Tower& tower) {
  const std::size_t last = tower.size() - 1;
  for (std::size_t side = 0; side < puzzle.shape().side_count(); ++side) {
    const Color color = puzzle.color_at(last, tower[last], side);
    for (const Rule& rule : puzzle.rules()) {
      if (rule.piece == last && rule.side == puzzle.shape().position_names()[side] &&
          (rule.color == puzzle.color_name(color)) != rule.required)
        return true;
    }
    for (std::size_t cube = 0; cube < last; ++cube) {
      if (puzzle.color_at(cube, tower[cube], side) == color) return true;
    }
  }
  return false;
}

bool extend(const Puzzle& puzzle, Tower& tower, const std::function<bool(const Tower&)>& visit) {
  if (tower.size() == puzzle.cube_count()) return visit(tower);
  for (std::size_t rotation = 0; rotation < puzzle.shape().rotation_count(); ++rotation) {
    tower.push_back(static_cast<Rotation>(rotation));
    if (!clashes(puzzle, tower) && extend(puzzle, tower, visit)) return true;
    tower.pop_back();
  }
  return false;
}

}  // namespace

bool any_tower(const Puzzle& puzzle, const std::function<bool(const Tower&)>& visit) {
  Tower tower;
  return extend(puzzle, tower, visit);
}

bool has_tower(const Puzzle& puzzle) {
  return any_tower(puzzle, [](const Tower&) { return true; });
}

std::uint64_t count_arrangements(const Puzzle& puzzle) {
  std::uint64_t count = 0;
  any_tower(puzzle, [&](const Tower&) { return ++count == 0; });
  return count;
}

std::size_t tallest_height(const Puzzle& puzzle) {
  std::size_t height = 0;
  for (unsigned set = (1U << puzzle.cube_count()) - 1; set > 0; --set) {
    std::vector<std::size_t> cubes;
    for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
      if (((set >> cube) & 1) != 0) cubes.push_back(cube);
    }
    if (cubes.size() > height && has_tower(select_cubes(puzzle, cubes))) height = cubes.size();
  }
  return height;
}

std::size_t fewest_repeats(const Puzzle& puzzle) {
  const std::size_t sides = puzzle.shape().side_count();
  std::vector<int> shown(puzzle.color_count() * sides);
  std::size_t fewest = SIZE_MAX;
  const std::function<void(std::size_t, std::size_t)> turn = [&](std::size_t cube,
                                                                 std::size_t repeats) {
    if (repeats >= fewest) return;
    if (cube == puzzle.cube_count()) fewest = repeats;
    for (std::size_t rotation = 0;
         cube < puzzle.cube_count() && rotation < puzzle.shape().rotation_count(); ++rotation) {
      const auto count = [&](std::size_t side) -> int& {
        return shown[(puzzle.color_at(cube, static_cast<Rotation>(rotation), side) * sides) + side];
      };
      std::size_t more = 0;
      for (std::size_t side = 0; side < sides; ++side) more += count(side)++ > 0 ? 1 : 0;
      turn(cube + 1, repeats + more);
      for (std::size_t side = 0; side < sides; ++side) --count(side);
    }
  };
  turn(0, 0);
  return fewest;
}

}  // namespace insanity::tests

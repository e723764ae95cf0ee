#include "puzzle/verifier.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "insanity/error.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/rules.hpp"
#include "support/invariant.hpp"
#include "support/text.hpp"

namespace insanity {

std::optional<std::string> find_repeat(const Puzzle& puzzle, const Tower& tower) {
  const Shape& shape = puzzle.shape();
  for (std::size_t side = 0; side < shape.side_count(); ++side) {
    std::vector<std::size_t> number_showing(puzzle.color_count(), 0);
    for (std::size_t cube = 0; cube < tower.size(); ++cube) {
      const Color color = puzzle.color_at(cube, tower[cube], side);
      if (number_showing[color] != 0) {
        return fmt::format("color {} repeats on {}, on {}s {} and {}",
                           quote(puzzle.color_name(color)), side_name(shape, side),
                           piece_name(puzzle), number_showing[color], cube + 1);
      }
      number_showing[color] = cube + 1;
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_fault(const Puzzle& puzzle, const Tower& tower) {
  const Shape& shape = puzzle.shape();
  if (tower.size() != puzzle.cube_count()) {
    return fmt::format("the tower has {}, but the puzzle has {}", count_of(tower.size(), "cube"),
                       puzzle.cube_count());
  }
  for (std::size_t cube = 0; cube < tower.size(); ++cube) {
    if (tower[cube] >= shape.rotation_count()) {
      return fmt::format("cube {} has rotation {}, which does not exist", cube + 1, tower[cube]);
    }
  }
  if (auto repeat = find_repeat(puzzle, tower)) return repeat;
  for (const Rule& rule : puzzle.rules()) {
    if (const Rule* broken = broken_rule(puzzle, rule.piece, tower[rule.piece]))
      return "the tower breaks the rule " + quote(describe(*broken));
  }
  return std::nullopt;
}

void require_valid(const Puzzle& puzzle, const Tower& tower) {
  if (const auto fault = find_fault(puzzle, tower)) {
    throw CheckError("a tower failed its check: " + *fault);
  }
}

void require_valid(const Puzzle& puzzle, const Stack& stack) {
  if (stack.cubes.empty()) return;
  ensure(std::ranges::adjacent_find(stack.cubes, std::greater_equal()) == stack.cubes.end() &&
             stack.cubes.back() < puzzle.cube_count(),
         "a stack has each of its cubes once");
  require_valid(select_cubes(puzzle, stack.cubes), stack.rotations);
}

}  // namespace insanity

#include "render/arrows.hpp"

#include <optional>
#include <utility>

namespace insanity {

std::vector<std::vector<Arrow>> arrows_of(const Puzzle& puzzle, const Tower& tower,
                                          std::size_t side) {
  std::vector<std::optional<Arrow>> leaving(puzzle.color_count());
  std::vector<bool> entered(puzzle.color_count());
  for (std::size_t cube = 0; cube < tower.size(); ++cube) {
    const Arrow arrow{cube, puzzle.color_at(cube, tower[cube], side),
                      puzzle.color_at(cube, tower[cube], side + 1)};
    leaving[arrow.from] = arrow;
    entered[arrow.to] = true;
  }
  std::vector<std::vector<Arrow>> walks;
  for (const bool cycles : {false, true}) {
    for (Color start = 0; start < leaving.size(); ++start) {
      if (!leaving[start] || entered[start] != cycles) continue;
      auto& walk = walks.emplace_back();
      for (Color color = start; const auto arrow = std::exchange(leaving[color], {});
           color = walk.back().to) {
        walk.push_back(*arrow);
      }
    }
  }
  return walks;
}

}  // namespace insanity

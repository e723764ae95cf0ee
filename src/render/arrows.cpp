#include "render/graph_layout.hpp"

#include <optional>
#include <utility>

namespace insanity {

std::vector<Arrow> all_edges(const Puzzle& puzzle) {
  std::vector<Arrow> edges;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    const auto faces = puzzle.faces(cube);
    for (std::size_t face = 0; face < faces.size(); face += 2)
      edges.push_back({cube, faces[face], faces[face + 1]});
  }
  return edges;
}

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

#include "puzzle/connections.hpp"

#include <algorithm>

namespace insanity {

Groups colors_by_cube(const Puzzle& puzzle) {
  Groups colors;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) colors.append(puzzle.faces(cube));
  return colors;
}

std::vector<std::vector<std::size_t>> connected_cubes(const Groups& colors, std::size_t color_count,
                                                      const Budget& budget) {
  const Groups cubes_at(color_count, [&](auto add) {
    for (std::size_t cube = 0; cube < colors.size(); budget.check_rarely(++cube)) {
      for (const Color color : colors[cube]) add(color, cube);
    }
  });
  std::vector<std::vector<std::size_t>> parts;
  std::vector<bool> cube_seen(colors.size());
  std::vector<bool> color_seen(color_count);
  std::size_t steps = 0;
  const auto reach = [&](std::size_t cube) {
    budget.check_rarely(++steps);
    if (!cube_seen[cube]) parts.back().push_back(cube);
    cube_seen[cube] = true;
  };
  for (std::size_t start = 0; start < colors.size(); ++start) {
    if (cube_seen[start]) continue;
    parts.emplace_back();
    reach(start);
    for (std::size_t next = 0; next < parts.back().size();) {
      for (const Color color : colors[parts.back()[next++]]) {
        if (!color_seen[color]) std::ranges::for_each(cubes_at[color], reach);
        color_seen[color] = true;
      }
    }
    std::ranges::sort(parts.back());
  }
  std::ranges::stable_sort(parts, {}, &std::vector<std::size_t>::size);
  return parts;
}

}  // namespace insanity

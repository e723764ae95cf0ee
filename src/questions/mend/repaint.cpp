#include <algorithm>
#include <set>

#include "insanity/mend.hpp"
#include "puzzle/rules.hpp"
#include "puzzle/verifier.hpp"
#include "questions/mend/optimizer.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

/// The puzzle's own colors, and new ones until each side can be filled.
std::vector<std::string> palette_for(const Puzzle& puzzle) {
  std::vector<std::string> names = puzzle.color_names();
  std::set<std::string> taken;
  for (const std::string& name : names) {
    if (name.starts_with("new")) taken.insert(name);
  }
  for (std::size_t number = 1; names.size() < puzzle.cube_count(); ++number) {
    if (std::string name = "new" + std::to_string(number); !taken.contains(name))
      names.push_back(std::move(name));
  }
  return names;
}

}  // namespace

// On each side, every face after the first of its color gets a color that the side lacks.
Repainting find_repainting(const Puzzle& puzzle, const RepaintOptions& options,
                           const Limits& limits) {
  refuse_rules(puzzle, "repainting");
  mend::Best best = mend::optimize(puzzle, Remedy::repaint, options.seed, Budget(limits));
  Tower tower = std::move(best.stack.rotations);
  const Shape& shape = puzzle.shape();
  std::vector<std::string> palette = palette_for(puzzle);
  std::vector<Color> colors = puzzle.faces();
  std::vector<Repainting::Face> faces;
  for (std::size_t side = 0; side < shape.side_count(); ++side) {
    std::vector<bool> shown(palette.size());
    const std::size_t earlier = faces.size();
    for (std::size_t cube = 0; cube < tower.size(); ++cube) {
      const Color color = puzzle.color_at(cube, tower[cube], side);
      if (shown[color]) faces.push_back({.cube = cube, .face = shape.face_at(tower[cube], side)});
      shown[color] = true;
    }
    Color lacking = 0;
    for (const auto [cube, face] : std::span(faces).subspan(earlier)) {
      while (shown[lacking]) ++lacking;
      colors[(cube * shape.face_count()) + face] = lacking++;
    }
  }
  std::ranges::sort(faces, {},
                    [](Repainting::Face face) { return std::pair(face.cube, face.face); });
  Puzzle mended(std::move(colors), std::move(palette), shape);
  require_valid(mended, tower);
  // A limit may have come before any bound. A color that is missing takes a face on every side.
  const std::size_t missing = tower.size() - std::min(puzzle.color_count(), tower.size());
  const std::size_t bound = std::max(best.bound, missing * shape.side_count());
  ensure(bound <= faces.size(), "no mend has fewer faces than the bound");
  return {.mended = std::move(mended),
          .faces = std::move(faces),
          .tower = std::move(tower),
          .lower_bound = bound};
}

}  // namespace insanity

#include "analysis/reading_advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/face_order.hpp"
#include "puzzle/pieces.hpp"

namespace insanity {

void suggest_other_orders(ReadResult& read, const std::string& source) {
  constexpr std::size_t most_cubes = 16;  // These are decided in a moment.
  const Puzzle& puzzle = read.puzzle;
  if (!read.order_assumed || puzzle.cube_count() > most_cubes ||
      solve(puzzle).status != Status::unsolvable)
    return;
  std::vector<std::string> flags;
  for (const FacePreset& preset : std::span(face_presets).subspan(1)) {
    std::vector<Color> faces;
    for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube)
      std::ranges::copy(puzzle.faces(cube), std::back_inserter(faces));
    put_in_order(faces, preset.order);
    if (solve(named_by_numbers(faces, puzzle.color_count(), puzzle.shape())).status ==
        Status::solved)
      flags.push_back(fmt::format("--faces {}", preset.name));
  }
  if (flags.empty()) return;
  read.warnings.push_back(
      fmt::format("{}: there is no tower in the assumed order, but with {} there is one", source,
                  fmt::join(flags, " or ")));
}

}  // namespace insanity

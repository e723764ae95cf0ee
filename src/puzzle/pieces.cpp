#include "puzzle/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "insanity/error.hpp"
#include "support/interner.hpp"
#include "support/text.hpp"

namespace insanity {

std::string describe_size(const Puzzle& puzzle) {
  return count_of(puzzle.cube_count(), piece_name(puzzle)) + ", " +
         count_of(puzzle.color_count(), "color");
}

std::vector<std::size_t> sides_around(const Shape& shape) {
  if (shape.is_cube()) return {0, 3, 1, 2};
  std::vector<std::size_t> sides(shape.side_count());
  std::iota(sides.begin(), sides.end(), 0);
  return sides;
}

void require_cubes(const Shape& shape, std::string_view what) {
  if (!shape.is_cube()) throw InputError(fmt::format("{} needs cubes, and these are prisms", what));
}

Puzzle named_by_numbers(std::vector<Color> faces, std::size_t colors, const Shape& shape) {
  std::vector<std::string> names(colors);
  for (std::size_t color = 0; color < colors; ++color) names[color] = std::to_string(color + 1);
  return {std::move(faces), std::move(names), shape};
}

Puzzle select_cubes(const Puzzle& puzzle, std::span<const std::size_t> cubes) {
  Interner names;
  std::vector<Color> faces;
  for (const std::size_t cube : cubes) {
    for (const Color color : puzzle.faces(cube))
      faces.push_back(names.intern(puzzle.color_name(color)));
  }
  return {std::move(faces), std::move(names).names(), puzzle.shape()};
}

std::vector<std::size_t> left_out_of(const Stack& stack, const Puzzle& puzzle) {
  std::vector<std::size_t> others;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    if (!std::ranges::binary_search(stack.cubes, cube)) others.push_back(cube);
  }
  return others;
}

}  // namespace insanity

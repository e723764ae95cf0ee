#include "puzzle/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "insanity/error.hpp"
#include "puzzle/pair_graph.hpp"
#include "support/interner.hpp"
#include "support/text.hpp"

namespace insanity {

std::string describe_size(const Puzzle& puzzle) {
  return count_of(puzzle.cube_count(), piece_name(puzzle)) + ", " +
         count_of(puzzle.color_count(), "color") +
         (puzzle.ruled() ? ", " + count_of(puzzle.rules().size(), "rule") : "");
}

std::vector<std::size_t> sides_around(const Shape& shape) {
  if (shape.is_cube()) return {0, 3, 1, 2};
  std::vector<std::size_t> sides(shape.side_count());
  std::iota(sides.begin(), sides.end(), 0);
  return sides;
}

std::string side_name(const Shape& shape, std::size_t side) {
  return shape.is_cube() ? "the " + shape.position_names()[side] + " side"
                         : fmt::format("side {}", side + 1);
}

void require_cubes(const Shape& shape, std::string_view what) {
  if (!shape.is_cube()) throw InputError(fmt::format("{} needs cubes, and these are prisms", what));
}

void require_pair_graph(const Shape& shape, std::string_view what) {
  if (!has_pair_graph(shape))
    throw InputError(
        fmt::format("{} needs cubes or prism:4, and these are {}", what, shape.name()));
}

Puzzle named_by_numbers(std::vector<Color> faces, std::size_t colors, const Shape& shape) {
  std::vector<std::string> names(colors);
  for (std::size_t color = 0; color < colors; ++color) names[color] = std::to_string(color + 1);
  return {std::move(faces), std::move(names), shape};
}

Puzzle named_by_letters(const Puzzle& puzzle, bool telling) {
  const auto letters = std::string_view("RGBYWOPCADEFHJLNQSTUXZ").substr(telling ? 0 : 8);
  std::vector<std::string> names = puzzle.color_names();
  Interner taken;
  for (const std::string& name : names) taken.intern(name);
  for (std::string& name : names) {
    const auto number = parse_number<std::size_t>(name);
    if (!number) continue;
    name = letters[(*number + letters.size() - 1) % letters.size()];
    if (*number > letters.size()) name += std::to_string(((*number - 1) / letters.size()) + 1);
    for (const std::size_t next = taken.size(); taken.intern(name) != next;) name += '\'';
  }
  return {puzzle.faces(), std::move(names), puzzle.shape()};
}

Puzzle select_cubes(const Puzzle& puzzle, std::span<const std::size_t> cubes) {
  std::vector<Color> faces;
  for (const std::size_t cube : cubes)
    std::ranges::copy(puzzle.faces(cube), std::back_inserter(faces));
  std::vector<std::string> names;
  if (faces.size() < puzzle.color_count()) {
    Interner few;
    for (Color& color : faces) color = few.intern(puzzle.color_name(color));
    names = std::move(few).names();
  } else {
    // A puzzle drops the names that are on no face, which is quicker than looking up each face's.
    names = puzzle.color_names();
  }
  Puzzle selection(std::move(faces), std::move(names), puzzle.shape());
  for (std::size_t place = 0; place < cubes.size(); ++place) {
    for (const Rule& rule : puzzle.rules_of(cubes[place]))
      selection.rules_.emplace_back(rule).piece = place;
  }
  return selection;
}

std::optional<Color> ColorFinder::find(const std::string& name) {
  const auto colors = static_cast<Color>(puzzle_.color_count());
  for (auto color = static_cast<Color>(exact_.size()); color < colors; ++color)
    exact_.intern(puzzle_.color_name(color));
  if (const Color color = exact_.intern(name); color < colors) return color;
  if (folded_.size() == 0) {
    for (Color color = 0; color < colors; ++color)
      folded_.intern(fold_case(puzzle_.color_name(color)));
    case_matters_ = folded_.size() < colors;
  }
  const Color color = folded_.intern(fold_case(name));
  return color < colors && !case_matters_ ? std::optional(color) : std::nullopt;
}

std::vector<std::size_t> left_out_of(const Stack& stack, const Puzzle& puzzle) {
  std::vector<std::size_t> others;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    const std::size_t place = cube - others.size();
    if (place == stack.cubes.size() || stack.cubes[place] != cube) others.push_back(cube);
  }
  return others;
}

}  // namespace insanity

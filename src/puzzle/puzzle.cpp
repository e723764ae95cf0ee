#include "insanity/puzzle.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "insanity/error.hpp"
#include "puzzle/rules.hpp"
#include "support/interner.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

void check_name(const std::string& name) {
  if (name.empty() || name.find_first_of(" #") != std::string::npos || !is_printable(name)) {
    throw InputError(fmt::format(
        "{} cannot name a color: a name is UTF-8 text with no blank, '#' or control code",
        quote(name)));
  }
}

}  // namespace

Puzzle::Puzzle(std::vector<Color> faces, std::vector<std::string> color_names, Shape shape)
    : shape_(std::move(shape)), faces_(std::move(faces)) {
  if (faces_.size() % shape_.face_count() != 0) {
    throw InputError(fmt::format("{} do not make whole cubes", count_of(faces_.size(), "face")));
  }
  if (faces_.empty() || cube_count() > max_cubes) {
    throw InputError(fmt::format("a puzzle has from 1 to {}", count_of(max_cubes, "cube")));
  }
  constexpr Color unseen = std::numeric_limits<Color>::max();
  std::vector<Color> new_index(color_names.size(), unseen);
  Interner names;
  for (Color& color : faces_) {
    if (color >= color_names.size()) throw InputError(fmt::format("color {} has no name", color));
    if (new_index[color] == unseen) {
      const std::string& name = color_names[color];
      check_name(name);
      new_index[color] = static_cast<Color>(names.size());
      if (names.intern(name) != new_index[color]) {
        throw InputError(fmt::format("two colors are named {}", quote(name)));
      }
    }
    color = new_index[color];
  }
  color_names_ = std::move(names).names();
}

Puzzle Puzzle::from_names(const std::vector<std::vector<std::string>>& cubes) {
  Interner names;
  std::vector<Color> faces;
  for (std::size_t cube = 0; cube < cubes.size(); ++cube) {
    if (cubes[cube].size() != Shape::cube().face_count()) {
      throw InputError(
          fmt::format("cube {} has {}, not 6", cube + 1, count_of(cubes[cube].size(), "face")));
    }
    for (const std::string& name : cubes[cube]) faces.push_back(names.intern(name));
  }
  return {std::move(faces), std::move(names).names()};
}

std::vector<std::size_t> Puzzle::face_counts() const {
  std::vector<std::size_t> counts(color_count());
  for (const Color color : faces_) ++counts[color];
  return counts;
}

std::string puzzle_hash(const Puzzle& puzzle) {
  Fingerprint print;
  print.add(puzzle.cube_count());
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) print.add_all(puzzle.faces(cube));
  for (Color color = 0; color < puzzle.color_count(); ++color) {
    print.add_all(puzzle.color_name(color));
  }
  // Stored shards of cubes have hashes without the shape.
  if (!puzzle.shape().is_cube()) print.add_all(puzzle.shape().name());
  for (const Rule& rule : puzzle.rules()) print.add_all(describe(rule));
  return fmt::format("{:016x}", print.value());
}

}  // namespace insanity

#include "tests/support/samples.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>

#include "insanity/formats.hpp"
#include "make/generate/dealing.hpp"
#include "support/text.hpp"

namespace insanity::tests {
namespace {

constexpr std::string_view instances_folder = INSANITY_SOURCE_FOLDER "/instances/";

void plant_tower(std::vector<Color>& faces, std::size_t colors, const Shape& shape,
                 Random& random) {
  const std::size_t cubes = faces.size() / shape.face_count();
  std::vector<Rotation> rotations(cubes);
  for (Rotation& rotation : rotations)
    rotation = static_cast<Rotation>(random.below(shape.rotation_count()));
  std::vector<Color> column(colors);
  std::iota(column.begin(), column.end(), 0);
  for (std::size_t side = 0; side < shape.side_count(); ++side) {
    random.shuffle(column);
    for (std::size_t cube = 0; cube < cubes; ++cube) {
      faces[(cube * shape.face_count()) + shape.face_at(rotations[cube], side)] =
          column[cube % colors];
    }
  }
}

/// Copies a face onto its neighbor, a pair onto a pair, or a cube onto a cube; or recolors a face.
void mutate(std::vector<Color>& faces, std::size_t colors, std::size_t per_cube, Random& random) {
  const auto any_cube = [&] {
    return std::span(faces).subspan(per_cube * random.below(faces.size() / per_cube), per_cube);
  };
  const auto cube = any_cube();
  const std::size_t pair = std::size_t{2} * random.below(per_cube / 2);
  switch (random.below(5)) {
    case 0:
      cube[pair] = cube[pair + 1];
      break;
    case 1:
      cube[(pair + 2) % per_cube] = cube[pair];
      cube[(pair + 3) % per_cube] = cube[pair + 1];
      break;
    case 2:
      if (const auto other = any_cube(); other.data() != cube.data())
        std::ranges::copy(other, cube.begin());
      break;
    case 3:
      std::ranges::fill(cube, cube[pair]);
      break;
    default:
      cube[random.below(per_cube)] = random.below(colors);
  }
}

}  // namespace

Puzzle numbered(const std::vector<Color>& faces, const Shape& shape) {
  std::vector<std::string> names(std::ranges::max(faces) + 1);
  for (std::size_t color = 0; color < names.size(); ++color) names[color] = std::to_string(color);
  return {faces, names, shape};
}

std::vector<Color> faces_of(const Puzzle& puzzle) {
  std::vector<Color> faces;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    faces.insert(faces.end(), puzzle.faces(cube).begin(), puzzle.faces(cube).end());
  }
  return faces;
}

Puzzle small_puzzle(Random& random, std::size_t most_cubes, const Shape& shape) {
  const std::size_t cubes = 1 + std::max(random.below(most_cubes), random.below(most_cubes));
  constexpr std::array<int, 8> spare{-1, 0, 0, 0, 0, 1, 1, 2};
  const std::size_t colors = std::max<std::size_t>(1, cubes + spare.at(random.below(spare.size())));
  std::vector<Color> faces(cubes * shape.face_count());
  const std::uint32_t style = random.below(3);
  for (std::size_t face = 0; face < faces.size(); ++face) {
    faces[face] = style == 0 ? static_cast<Color>(face % colors) : random.below(colors);
  }
  random.shuffle(faces);
  if (style == 1) plant_tower(faces, colors, shape, random);
  for (std::uint32_t count = random.below(3); count > 0; --count) {
    mutate(faces, colors, shape.face_count(), random);
  }
  return numbered(faces, shape);
}

std::vector<Rule> random_rules(Random& random, const Puzzle& puzzle, std::size_t count,
                               const Tower& tower) {
  std::vector<Rule> rules;
  while (rules.size() < count) {
    const std::size_t piece = random.below(puzzle.cube_count());
    const std::size_t side = random.below(puzzle.shape().side_count());
    const Color color = puzzle.faces(piece)[random.below(puzzle.shape().face_count())];
    const bool required = random.below(2) == 0;
    if (!tower.empty() && (puzzle.color_at(piece, tower[piece], side) == color) != required)
      continue;
    rules.push_back(
        {piece, puzzle.shape().position_names()[side], puzzle.color_name(color), required});
  }
  return rules;
}

Puzzle hidden_faces_settled(std::size_t cubes, std::uint64_t seed) {
  Random random(seed);
  const std::vector<Color> shown = deck(cubes - 1, 4, random);
  std::vector<Color> faces(6 * cubes, static_cast<Color>(cubes - 1));
  for (std::size_t face = 0; face < shown.size(); ++face)
    faces[(6 * (face / 4)) + (face % 4)] = shown[face];
  return numbered(turned_at_random(faces, Shape::cube(), random));
}

Puzzle parse(const std::string& text, const std::string& faces) {
  std::istringstream in(text);
  return read_puzzle(in, {.faces = faces, .shared = true}).puzzle;
}

std::string text_of(const Puzzle& puzzle) {
  std::ostringstream out;
  write_puzzle(out, puzzle);
  return out.str();
}

Instance instance(const std::string& name) {
  std::ifstream in(std::string(instances_folder) + name + ".txt");
  const std::string text = read_text(in, name);
  Instance found{.name = name, .puzzle = parse(text), .facts = {}};
  Lines lines(text);
  while (const auto line = lines.next()) {
    const std::size_t colon = line->find(": ");
    if (!line->starts_with("# ") || colon == std::string_view::npos) continue;
    found.facts.emplace(line->substr(2, colon - 2), line->substr(colon + 2));
  }
  return found;
}

std::vector<Instance> all_instances() {
  std::vector<Instance> instances;
  for (const auto& entry : std::filesystem::directory_iterator(instances_folder)) {
    if (entry.path().extension() == ".txt") instances.push_back(instance(entry.path().stem()));
  }
  return instances;
}

}  // namespace insanity::tests

#include "insanity/generate.hpp"

#include <algorithm>

#include "generate/dealing.hpp"
#include "generate/formula.hpp"
#include "generate/options.hpp"
#include "insanity/error.hpp"
#include "puzzle/pieces.hpp"
#include "support/random.hpp"

namespace insanity {
namespace {

/// A random tower around the given hidden faces, with every cube then turned at random. The sides
/// are uniform permutations, so the order of the cubes and of the colors is already shuffled.
std::vector<Color> plant(std::size_t cubes, std::size_t colors, const Shape& shape,
                         const std::vector<Color>& hidden, Random& random) {
  std::vector<Color> columns;
  for (std::size_t side = 0; side < shape.side_count(); ++side) {
    const auto permutation = deck(colors, 1, random);
    std::copy_n(permutation.begin(), cubes, std::back_inserter(columns));
  }
  columns.insert(columns.end(), hidden.begin(), hidden.end());

  std::vector<Color> faces(columns.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    faces[face] = columns[(face % shape.face_count() * cubes) + (face / shape.face_count())];
  }
  return turned_at_random(faces, shape, random);
}

std::vector<Color> make_faces(const GenerateOptions& options) {
  const std::size_t n = options.cubes;
  const std::size_t colors = options.colors.value_or(n);
  const std::size_t faces_per_cube = options.shape.face_count();
  const std::size_t hidden_per_cube = faces_per_cube - options.shape.side_count();
  // The family is part of the seed, so that one seed gives unrelated puzzles in different families.
  Random random(scramble(options.seed) + static_cast<std::uint64_t>(options.family));
  switch (options.family) {
    case Family::planted:
      return plant(n, colors, options.shape, draws(colors, hidden_per_cube * n, random), random);
    case Family::planted_balanced:
      return plant(n, n, options.shape, deck(n, hidden_per_cube, random), random);
    case Family::balanced:
      return deck(n, faces_per_cube, random);
    case Family::uniform:
      return draws(colors, faces_per_cube * n, random);
    case Family::formula:
      return floor_multiples(Constant(options.constant), faces_per_cube * n, n, options.skip_full);
  }
  throw InputError("there is no such family");
}

}  // namespace

Puzzle generate(const GenerateOptions& options) {
  check_options(options);
  return named_by_numbers(make_faces(options), options.colors.value_or(options.cubes),
                          options.shape);
}

}  // namespace insanity

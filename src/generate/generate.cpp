#include "insanity/generate.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "generate/formula.hpp"
#include "insanity/error.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Each of `colors` colors `copies` times, shuffled.
std::vector<Color> deck(std::size_t colors, std::size_t copies, Random& random) {
  std::vector<Color> cards(colors * copies);
  for (std::size_t card = 0; card < cards.size(); ++card) {
    cards[card] = static_cast<Color>(card % colors);
  }
  random.shuffle(cards);
  return cards;
}

std::vector<Color> draws(std::size_t colors, std::size_t count, Random& random) {
  std::vector<Color> cards(count);
  for (Color& card : cards) card = random.below(colors);
  return cards;
}

/// A random tower around the given hidden faces, with every cube then turned at random. The sides
/// are uniform permutations, so the order of the cubes and of the colors is already shuffled.
std::vector<Color> plant(std::size_t cubes, const Shape& shape, const std::vector<Color>& hidden,
                         Random& random) {
  std::vector<Color> columns;
  for (std::size_t side = 0; side < shape.side_count(); ++side) {
    const auto permutation = deck(cubes, 1, random);
    columns.insert(columns.end(), permutation.begin(), permutation.end());
  }
  columns.insert(columns.end(), hidden.begin(), hidden.end());

  std::vector<Color> faces;
  faces.reserve(columns.size());
  for (std::size_t cube = 0; cube < cubes; ++cube) {
    const auto rotation = static_cast<Rotation>(random.below(shape.rotation_count()));
    for (std::size_t position = 0; position < shape.face_count(); ++position) {
      faces.push_back(columns[(shape.face_at(rotation, position) * cubes) + cube]);
    }
  }
  return faces;
}

std::vector<Color> make_faces(const GenerateOptions& options) {
  const std::size_t n = options.cubes;
  const std::size_t faces_per_cube = options.shape.face_count();
  const std::size_t hidden_per_cube = faces_per_cube - options.shape.side_count();
  // The family is part of the seed, so that one seed gives unrelated puzzles in different families.
  Random random(scramble(options.seed) + static_cast<std::uint64_t>(options.family));
  switch (options.family) {
    case Family::planted:
      return plant(n, options.shape, draws(n, hidden_per_cube * n, random), random);
    case Family::planted_balanced:
      return plant(n, options.shape, deck(n, hidden_per_cube, random), random);
    case Family::balanced:
      return deck(n, faces_per_cube, random);
    case Family::uniform:
      return draws(n, faces_per_cube * n, random);
    case Family::formula:
      return floor_multiples(options.constant, faces_per_cube * n, n);
  }
  throw InputError("there is no such family");
}

}  // namespace

Puzzle generate(const GenerateOptions& options) {
  if (options.cubes == 0 || options.cubes > max_cubes) {
    throw InputError(fmt::format("a puzzle has from 1 to {}", count_of(max_cubes, "cube")));
  }
  std::vector<std::string> names(options.cubes);
  for (std::size_t color = 0; color < names.size(); ++color) {
    names[color] = std::to_string(color + 1);
  }
  return {make_faces(options), std::move(names), options.shape};
}

}  // namespace insanity

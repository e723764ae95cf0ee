#include "insanity/generate.hpp"

#include <algorithm>

#include "make/generate/constant.hpp"
#include "make/generate/dealing.hpp"
#include "puzzle/pieces.hpp"
#include "support/names.hpp"

namespace insanity {
namespace {

/// Takes the colors of all cubes at one position after another, and turns each cube at random.
std::vector<Color> from_columns(const std::vector<Color>& columns, const Shape& shape,
                                Random& random) {
  const std::size_t cubes = columns.size() / shape.face_count();
  std::vector<Color> faces(columns.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    faces[face] = columns[(face % shape.face_count() * cubes) + (face / shape.face_count())];
  }
  return turned_at_random(faces, shape, random);
}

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
  return from_columns(columns, shape, random);
}

std::vector<Color> partly_even(std::size_t colors, std::size_t copies, double evenness,
                               Random& random) {
  std::vector<Color> cards = draws(colors, copies * colors, random);
  const auto dealt = static_cast<std::size_t>(evenness * static_cast<double>(cards.size()));
  for (std::size_t card = 0; card < dealt; ++card) cards[card] = static_cast<Color>(card % colors);
  random.shuffle(cards);
  return cards;
}

/// Each side has its colors in nearly sorted order, and a hidden face has one of those near its
/// cube's place. The cubes and the names are then shuffled.
std::vector<Color> plant_band(std::size_t cubes, std::size_t colors, std::size_t width,
                              const Shape& shape, Random& random) {
  const std::vector<Color> names = deck(colors, 1, random);
  const std::vector<Color> places = deck(cubes, 1, random);
  std::vector<Color> columns;
  for (std::size_t side = 0; side < shape.side_count(); ++side) {
    std::vector<std::pair<std::size_t, Color>> keyed;
    for (const Color color : deck(colors, 1, random)) {
      if (keyed.size() < cubes)
        keyed.emplace_back((16 * std::size_t{color}) + random.below(16 * width), color);
    }
    std::ranges::sort(keyed);
    for (const Color place : places) columns.push_back(names[keyed[place].second]);
  }
  const std::size_t reach = std::min(width, colors);
  for (std::size_t hidden = shape.side_count(); hidden < shape.face_count(); ++hidden) {
    for (const Color place : places) {
      const std::size_t middle = place * colors / cubes;
      columns.push_back(names[std::min(middle - std::min(middle, reach / 2), colors - reach) +
                              random.below(reach)]);
    }
  }
  return from_columns(columns, shape, random);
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
    case Family::band:
      return plant_band(n, colors, options.width.value_or(default_width), options.shape, random);
    case Family::even:
      return plant(
          n, n, options.shape,
          partly_even(n, hidden_per_cube, options.evenness.value_or(default_evenness), random),
          random);
    case Family::formula:
      return floor_multiples(Constant(options.constant.value_or(default_constant)),
                             faces_per_cube * n, n, options.skip_full);
  }
  throw InputError("there is no such family");
}

void check_colors(const GenerateOptions& options, std::size_t colors) {
  if (options.family != Family::planted && options.family != Family::uniform &&
      options.family != Family::band) {
    throw InputError(
        fmt::format("{} is for planted, uniform and band; {} has as many colors as cubes",
                    mention("colors"), name_of(options.family)));
  }
  require_within("colors", colors, options.family == Family::uniform ? 1 : options.cubes,
                 max_drawn_colors);
}

}  // namespace

void check_options(const GenerateOptions& options) {
  require_within("cubes", options.cubes, 1, max_cubes);
  if (options.colors) check_colors(options, *options.colors);
  require_use(options.constant.has_value(), "constant", "family", options.family, Family::formula);
  require_use(options.skip_full, "skip_full", "family", options.family, Family::formula);
  require_use(options.width.has_value(), "width", "family", options.family, Family::band);
  require_use(options.evenness.has_value(), "evenness", "family", options.family, Family::even);
  if (options.width) require_within("width", *options.width, 1, max_cubes);
  const bool is_share = options.evenness >= 0 && options.evenness <= 1;
  if (options.evenness && !is_share)
    throw InputError(mention("evenness") + ": it is a share from 0 to 1");
}

Puzzle generate(const GenerateOptions& options) {
  check_options(options);
  return named_by_numbers(make_faces(options), options.colors.value_or(options.cubes),
                          options.shape);
}

}  // namespace insanity

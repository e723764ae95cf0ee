#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "insanity/analysis.hpp"
#include "insanity/error.hpp"
#include "insanity/makers.hpp"
#include "make/generate/dealing.hpp"
#include "puzzle/pieces.hpp"
#include "questions/analysis/likeness.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

using Faces = std::vector<Color>;

bool is_balanced(const DesignOptions& options) {
  return options.family == Family::balanced || options.family == Family::planted_balanced ||
         (options.all_colors && options.cubes == 6);
}

bool is_planted(const DesignOptions& options) {
  return options.family == Family::planted || options.family == Family::planted_balanced;
}

void refuse_impossible(const DesignOptions& options) {
  if (options.family == Family::formula)
    throw InputError("the formula family has no faces to choose");
  if (options.family > Family::formula)
    throw InputError(mention("towers") + " and " + mention("all_colors") +
                     " take neither band nor even");
  const std::size_t most = options.all_colors ? 6 : max_designed_cubes;
  if (options.cubes < 1 || options.cubes > most) {
    throw InputError(fmt::format("{} takes from 1 to {} cubes",
                                 mention(options.all_colors ? "all_colors" : "towers"), most));
  }
  if (!options.towers) return;
  const std::uint64_t towers = *options.towers;
  if (options.cubes == 1)
    throw InputError("one cube of one color has three towers, which look alike");
  if (towers == 0 && is_planted(options)) throw InputError("a planted puzzle always has a tower");
  if (towers > 0 && towers < 3 && is_balanced(options)) {
    throw InputError(
        "a solvable puzzle with every color on six faces has at least three towers, since the "
        "hidden faces can be shown too");
  }
  if (static_cast<double>(towers) > std::pow(24.0, static_cast<double>(options.cubes)) / 8) {
    throw InputError(
        fmt::format("{} cubes cannot be arranged into {} towers", options.cubes, towers));
  }
}

/// Climbs from random puzzles toward the wanted number of towers, a face or two at a time.
class Designer {
 public:
  Designer(const DesignOptions& options, const Limits& limits)
      : options_(options),
        cubes_(options.cubes),
        limits_{.deadline = limits.deadline, .cancel = limits.cancel},
        budget_(limits),
        random_(options.seed) {}

  std::optional<Puzzle> run() {
    // Beyond a dozen cubes, changing a face nearly always destroys the towers, so only fresh starts
    // help.
    const std::size_t steps = cubes_ <= 12 ? 200 : 0;
    const std::size_t starts = cubes_ <= 3 ? 40 : 200'000 / (steps + 40);
    for (std::size_t start = 0; start < starts; ++start) {
      budget_.report("trying puzzles", static_cast<double>(start) / static_cast<double>(starts));
      Faces faces = options_.all_colors ? all_colors_start() : planted_start();
      std::uint64_t miss = miss_of(faces);
      for (std::size_t step = 0; step < steps && miss != 0; ++step) {
        Faces next = mutated(faces);
        const std::uint64_t next_miss = miss_of(next);
        if (next_miss <= miss) faces = std::move(next);
        miss = std::min(miss, next_miss);
      }
      if (miss == 0)
        return named_by_numbers(turned_at_random(faces, Shape::cube(), random_), cubes_,
                                Shape::cube());
    }
    return std::nullopt;
  }

 private:
  Faces filler(std::size_t per_cube) {
    return is_balanced(options_) ? deck(cubes_, per_cube, random_)
                                 : draws(cubes_, per_cube * cubes_, random_);
  }

  Faces all_colors_start() {
    const Faces extra = filler(6 - cubes_);
    Faces faces;
    for (std::size_t cube = 0; cube < cubes_; ++cube) {
      Faces own = deck(cubes_, 1, random_);
      for (std::size_t at = cube; at < extra.size(); at += cubes_) own.push_back(extra[at]);
      random_.shuffle(own);
      faces.insert(faces.end(), own.begin(), own.end());
    }
    return faces;
  }

  /// Two factors of a and b cycles give 2^(a + b - 2) towers, so the cycles are chosen to suit.
  Faces planted_start() {
    const std::uint64_t towers = options_.towers.value_or(1);
    if (towers == 0) return filler(6);
    const auto doublings = static_cast<std::size_t>(std::bit_width(towers) - 1);
    const std::size_t extra_cycles =
        doublings - random_.below(std::min<std::size_t>(doublings, 2) + 1);
    const Faces hidden = filler(2);
    Faces faces(6 * cubes_);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const std::size_t cycles = std::min(1 + ((extra_cycles + axis) / 2), cubes_ / 2);
      const Faces colors = deck(cubes_, 1, random_);
      const Faces order = deck(cubes_, 1, random_);
      for (std::size_t at = 0; at < cubes_; ++at) {
        const std::size_t first = (6 * std::size_t{order[at]}) + (2 * axis);
        faces[first] = colors[at];
        faces[first + 1] = colors[at + cycles < cubes_ ? at + cycles : at % cycles];
        faces[(6 * at) + 4 + axis] = hidden[(2 * at) + axis];
      }
    }
    return faces;
  }

  Faces mutated(Faces faces) {
    const std::size_t face = random_.below(faces.size());
    const std::uint32_t kind = random_.below(is_balanced(options_) ? 2 : 3);
    if (kind == 2) {
      faces[face] = random_.below(cubes_);
    } else {
      const std::size_t other =
          kind == 0 ? face - (face % 6) + random_.below(6) : random_.below(faces.size());
      std::swap(faces[face], faces[other]);
    }
    return faces;
  }

  /// How far the puzzle is from what is wanted.
  std::uint64_t miss_of(const Faces& faces) {
    const Puzzle puzzle = named_by_numbers(faces, cubes_, Shape::cube());
    if (puzzle.color_count() != cubes_) return UINT64_MAX;
    for (std::size_t cube = 0; options_.all_colors && cube < cubes_; ++cube) {
      if (std::set(puzzle.faces(cube).begin(), puzzle.faces(cube).end()).size() != cubes_)
        return UINT64_MAX;
    }
    const auto counts = count(puzzle, limits_);
    budget_.check();
    const auto towers = counts ? parse_number<std::uint64_t>(counts->towers) : std::nullopt;
    if (!towers) return UINT64_MAX;
    if (!options_.towers) return is_planted(options_) && *towers == 0 ? 1 : 0;
    const std::uint64_t wanted = *options_.towers;
    if (*towers > 2 * wanted) return *towers;
    std::uint64_t looks = 0;
    for_each_look(puzzle, [&](const Tower&) { return ++looks <= *towers; }, {}, limits_);
    budget_.check();
    return std::max(*towers, wanted) - std::min(looks, wanted);
  }

  const DesignOptions& options_;
  std::size_t cubes_;
  Limits limits_;
  Budget budget_;
  Random random_;
};

/// How many different puzzles a recipe has, where that is known.
std::optional<std::size_t> known_variety(const Recipe& recipe) {
  const auto* own = std::get_if<DesignOptions>(&recipe);
  if (own != nullptr && own->cubes == 4 && own->all_colors && own->towers == 1)
    return take_census().unique.size();
  if (own == nullptr && std::get<GenerateOptions>(recipe).family == Family::formula) return 1;
  return std::nullopt;
}

}  // namespace

std::vector<Puzzle> make_puzzles(Recipe recipe, std::optional<std::size_t> count,
                                 const Limits& limits) try {
  // A set is held in memory, so all of it is no larger than one puzzle may be.
  const std::size_t cubes = std::visit([](const auto& own) { return own.cubes; }, recipe);
  if (count)
    require_within("count", *count, 1, max_cubes / std::clamp<std::size_t>(cubes, 1, max_cubes));
  const auto variety = count > 1 ? known_variety(recipe) : std::nullopt;
  if (variety && count > variety)
    throw InputError(fmt::format("this kind has only {}", count_of(*variety, "different puzzle")));
  // After so many repeats in a row, further puzzles are too rare to wait for.
  constexpr std::size_t patience = 2000;
  const Budget budget(limits);
  std::vector<Puzzle> puzzles;
  std::set<CanonicalForm> forms;
  for (std::size_t repeats = 0; puzzles.size() < count.value_or(1);) {
    const auto* wanted = std::get_if<DesignOptions>(&recipe);
    auto puzzle =
        wanted != nullptr ? design(*wanted, limits) : generate(std::get<GenerateOptions>(recipe));
    if (!puzzle && puzzles.empty()) return {};
    const bool fresh = puzzle && (!count || forms.insert(canonical_form(*puzzle, budget)).second);
    if (puzzle && fresh) puzzles.push_back(count ? named_by_letters(*puzzle) : std::move(*puzzle));
    repeats = fresh ? 0 : repeats + 1;
    if (repeats == patience && !variety) {
      throw InputError(fmt::format("this kind seems to have only {}: {} more tries gave no other",
                                   count_of(puzzles.size(), "different puzzle"), patience));
    }
    if (count) budget.check();
    // A step of one would give the sets of two seeds nearly the same puzzles.
    std::visit([](auto& own) { own.seed += std::uint64_t{1} << 32; }, recipe);
  }
  return puzzles;
} catch (const Stopped&) {
  return {};
}

std::optional<Puzzle> design(const DesignOptions& options, const Limits& limits) {
  refuse_impossible(options);
  try {
    return Designer(options, limits).run();
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace insanity

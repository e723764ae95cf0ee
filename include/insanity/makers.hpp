#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "insanity/generate.hpp"
#include "insanity/limits.hpp"
#include "insanity/solve.hpp"

// Tools for people with cubes in hand. `survey_moves` throws `InputError` for prisms.
namespace insanity {

/// A quarter turn of one cube, which takes the face at one position to a neighboring position.
/// Positions are indexes into `Shape::position_names`. A prism is spun by one side, or turned over.
struct Turn {
  std::size_t cube = 0;
  std::size_t from = 0;
  std::size_t to = 0;
  /// Whether a prism is turned over, with its first side staying where it is.
  bool flips = false;
};

struct Moves {
  /// The puzzle's. There are turns and a tower only if this is `solved`.
  Status status = Status::unknown;
  std::vector<Turn> turns{};
  /// Where the turns lead; verified.
  Tower tower{};
  /// False if a limit was reached before these were proved to be the fewest.
  bool fewest = false;
};

/// The fewest moves from the position as written to just this tower.
[[nodiscard]] std::vector<Turn> way_to(const Shape& shape, const Tower& tower);

/// The fewest quarter turns from the position as written to any tower.
[[nodiscard]] Moves fewest_moves(const Puzzle& puzzle, const Limits& limits = {});

/// For prisms: the fewest to turn over, and with that many the fewest other moves.
[[nodiscard]] Moves fewest_flips(const Puzzle& prisms, const Limits& limits = {});

inline constexpr std::size_t max_surveyed_cubes = 6;

/// How many of the 24^n positions are 0, 1, 2, ... quarter turns from the nearest tower: empty if
/// there is no tower, and nothing at a limit. Throws `InputError` beyond `max_surveyed_cubes`.
[[nodiscard]] std::optional<std::vector<std::uint64_t>> survey_moves(const Puzzle& puzzle,
                                                                     const Limits& limits = {});

/// How one puzzle becomes another.
struct Likeness {
  struct Cube {
    std::size_t becomes = 0;
    Rotation rotation = 0;
    /// Whether top and bottom are exchanged after the rotation. For a prism, whether its
    /// sides are then reversed, with the first staying where it is.
    bool mirrored = false;
  };

  /// For each color and cube of the first puzzle.
  std::vector<Color> colors;
  std::vector<Cube> cubes;
};

struct Comparison {
  /// False if a limit was reached.
  bool decided = false;
  /// A checked mapping, if there is one.
  std::optional<Likeness> likeness{};
};

/// Whether the two are one puzzle up to renaming colors, reordering cubes, and turning or mirroring
/// each cube. Prisms that may not be turned over are mirrored only all together. Puzzles of
/// different shapes are different. Calls on several threads take turns.
[[nodiscard]] Comparison compare(const Puzzle& first, const Puzzle& second,
                                 const Limits& limits = {});

/// All sets of four different cubes that each show all of four colors. Cubes with the same three
/// opposite pairs are one kind, and sets that differ by recoloring are one class.
struct Census {
  struct Entry {
    std::uint64_t sets = 0;
    std::uint64_t classes = 0;
  };

  std::size_t cube_kinds = 0;
  /// By the number of towers, as `count` gives it.
  std::map<std::uint64_t, Entry> by_towers{};
  /// One puzzle of each class that has exactly one tower.
  std::vector<Puzzle> unique{};
};

[[nodiscard]] Census take_census();

inline constexpr std::size_t max_designed_cubes = 100;

struct DesignOptions {
  std::size_t cubes = 4;
  /// Exactly this many towers, all of which look different.
  std::optional<std::uint64_t> towers{};
  /// Every color on every cube, which takes at most six cubes.
  bool all_colors = false;
  /// The planted families have a tower, and the balanced ones have every color on six faces.
  Family family = Family::uniform;
  std::uint64_t seed = 1;
};

/// Searches for a puzzle of n cubes and n colors with these properties, confirmed by counting.
/// Throws `InputError` if there provably is none. Gives nothing at a limit, or when a fixed number
/// of tries has failed.
[[nodiscard]] std::optional<Puzzle> design(const DesignOptions& options, const Limits& limits = {});

using Recipe = std::variant<GenerateOptions, DesignOptions>;

/// The puzzle of `generate` or `design` or, with a `count`, so many that `compare` tells apart,
/// with letters for their colors. Gives none where `design` does. Throws `InputError` if there seem
/// not to be so many.
[[nodiscard]] std::vector<Puzzle> make_puzzles(Recipe recipe, std::optional<std::size_t> count,
                                               const Limits& limits = {});

}  // namespace insanity

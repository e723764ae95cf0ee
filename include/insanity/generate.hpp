#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "insanity/puzzle.hpp"

namespace insanity {

/// Each family has n cubes and draws on n colors unless told otherwise, named from 1 up.
enum class Family : std::uint8_t {
  planted,           ///< built around a random tower, with random hidden faces
  planted_balanced,  ///< the same, with every color hidden exactly twice
  balanced,          ///< every color on as many faces as a piece has, shuffled
  uniform,           ///< every face random
  formula,           ///< face i has color 1 + (floor(i x) mod n), for a constant x
  band,              ///< planted, with the colors of each cube near each other in number
  even,              ///< planted, with a share of the hidden faces dealt evenly
};

inline constexpr std::size_t max_drawn_colors = 2 * max_cubes;
inline constexpr const char* default_constant = "pi";
inline constexpr std::size_t default_width = 10;
inline constexpr double default_evenness = 0.5;

struct GenerateOptions {
  Family family = Family::planted;
  std::size_t cubes = 4;
  /// Unused by `Family::formula`.
  std::uint64_t seed = 1;
  /// The x of `Family::formula`: `pi`, `e`, a decimal number, or a product or quotient of their
  /// powers and roots, such as `17e`, `17*pi^6`, `sqrt3` or `sqrt(2e)`.
  std::optional<std::string> constant{};
  /// Prisms hide no face, so the two planted families are alike for them.
  Shape shape = Shape::cube();
  /// How many colors `Family::planted`, `uniform` and `band` draw on. Some may go unused.
  std::optional<std::size_t> colors{};
  /// For `Family::formula`: skips a term whose color is already on as many faces as a piece has.
  bool skip_full = false;
  /// For `Family::band`: about how far apart the colors of a cube are.
  std::optional<std::size_t> width{};
  /// For `Family::even`: the share of the hidden faces that are dealt evenly, from 0 to 1.
  std::optional<double> evenness{};
};

/// Throws `InputError` for a number out of range, or an option that the family does not take.
void check_options(const GenerateOptions& options);

/// Makes a puzzle, the same one on every platform for the same options.
/// Throws `InputError` for bad options or a bad constant.
[[nodiscard]] Puzzle generate(const GenerateOptions& options);

}  // namespace insanity

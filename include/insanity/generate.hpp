#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "insanity/puzzle.hpp"

namespace insanity {

/// Each family has n cubes and draws on n colors, named 1 to n.
enum class Family : std::uint8_t {
  planted,           ///< built around a random tower, with random hidden faces
  planted_balanced,  ///< the same, with every color hidden exactly twice
  balanced,          ///< every color on as many faces as a piece has, shuffled
  uniform,           ///< every face random
  formula,           ///< face i has color 1 + (floor(i x) mod n), for a constant x
};

struct GenerateOptions {
  Family family = Family::planted;
  std::size_t cubes = 4;
  /// Unused by `Family::formula`.
  std::uint64_t seed = 1;
  /// The x of `Family::formula`: `pi`, `e`, `sqrtK` for a whole number K, or a decimal number.
  std::string constant = "pi";
  /// Prisms hide no face, so the two planted families are alike for them.
  Shape shape = Shape::cube();
};

/// Makes a puzzle, the same one on every platform for the same options.
/// Throws `InputError` for a bad constant, or unless there are 1 to `max_cubes` cubes.
[[nodiscard]] Puzzle generate(const GenerateOptions& options);

}  // namespace insanity

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "insanity/error.hpp"

namespace insanity {

/// The usual ways to say in clauses that at most one of some literals is true.
enum class AtMostOne : std::uint8_t { pairwise, sequential, commander, product };

/// How a puzzle becomes a formula. Only the `base` bears on the primary variables.
struct Encoding {
  enum Base : std::uint8_t {
    pairs,        ///< 9 variables a cube: the role of each pair of opposite faces
    orientation,  ///< 24 variables a cube: its rotation, with more for where each face is
    textbook,     ///< those 24 alone: one for each cube, and at most one for each side and color
  };

  Encoding(Base plain = pairs) : base(plain) {}
  bool operator==(const Encoding&) const = default;

  [[nodiscard]] bool breaks_symmetry() const { return base != textbook && !no_symmetry; }

  Base base;
  /// Not for `pairs`. Unset, it is `pairwise` in `textbook`, and in `orientation` goes by the size.
  std::optional<AtMostOne> at_most_one{};
  /// Not for `pairs`. Says that each color is on each side if none is spare, as `orientation` does.
  bool at_least_one = false;
  /// Keeps all towers, as `textbook` does.
  bool no_symmetry = false;
};

/// The base and its options, as in `textbook+sequential+at-least-one`.
[[nodiscard]] std::string name_of(const Encoding& encoding);

/// Reads such a name, with its options in any order. Throws `InputError`, which starts with
/// `place`, for anything else.
[[nodiscard]] Encoding parse_encoding(std::string_view text,
                                      const std::string& place = mention("encoding"));

}  // namespace insanity

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "insanity/limits.hpp"
#include "insanity/solve.hpp"

// The best that can be had of a puzzle that may have no tower. Each search runs until its answer
// meets its bound. At a limit it gives its best answer so far, verified, and a bound that is true.
namespace insanity {

struct TallestOptions {
  /// Take only the first cubes of the list, as many as can be stacked.
  bool in_order = false;
  std::uint64_t seed = 0;
};

struct Tallest {
  Stack stack{};
  /// No more cubes than this can be stacked.
  std::size_t upper_bound = 0;

  [[nodiscard]] std::size_t height() const { return stack.cubes.size(); }
  [[nodiscard]] bool optimal() const { return height() == upper_bound; }
};

/// The most cubes that can be stacked with no color twice on a side.
[[nodiscard]] Tallest find_tallest(const Puzzle& puzzle, const TallestOptions& options = {},
                                   const Limits& limits = {});

struct RepaintOptions {
  std::uint64_t seed = 0;
};

struct Repainting {
  struct Face {
    std::size_t cube = 0;
    /// As the cube is written, an index into `Shape::position_names`.
    std::size_t face = 0;
  };

  /// The puzzle with those faces in their new colors. It has new names only if it had fewer colors
  /// than cubes.
  Puzzle mended;
  /// In the order of the puzzle.
  std::vector<Face> faces{};
  /// Of the mended puzzle.
  Tower tower{};
  /// No fewer faces than this will do.
  std::size_t lower_bound = 0;

  [[nodiscard]] bool optimal() const { return faces.size() == lower_bound; }
};

/// The fewest faces to recolor so that there is a tower.
[[nodiscard]] Repainting find_repainting(const Puzzle& puzzle, const RepaintOptions& options = {},
                                         const Limits& limits = {});

}  // namespace insanity

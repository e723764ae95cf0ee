#pragma once

#include <optional>
#include <variant>
#include <vector>
#include "puzzle/pair_graph.hpp"
#include "puzzle/refutation.hpp"
#include "search/tracer.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Why there is no tower, if counting the faces of each color tells. Takes linear time.
std::optional<Refutation> refute_by_counting(const Puzzle& puzzle, const Budget& budget);

/// The one such argument that names a few cubes, whether or not another applies.
std::optional<Refutation> refute_by_common_color(const Puzzle& puzzle, const Budget& budget);

/// Cubes that can show no color that any other cube can.
struct Part {
  /// Their indexes in the puzzle.
  std::vector<std::size_t> cubes;
  /// Their graph if they have one, and otherwise their puzzle, with colors of its own. Its
  /// rotations are the whole puzzle's.
  std::variant<PairGraph, Puzzle> pieces;
  /// For each of those colors, the puzzle's.
  std::vector<Color> colors{};
};

struct Presolved {
  /// Why there is no tower, if that came out.
  std::optional<Refutation> refutation{};
  /// Otherwise all cubes, with the smallest part first.
  std::vector<Part> parts{};
};

/// Counts, finds the pairs of faces that must stay hidden, and splits the rest into parts. It loses
/// no tower, except that of a cube's equal pairs it may settle which one is hidden.
/// The listener gets weights for each round. Counting and forced moves between them prove the rest.
Presolved presolve(const Puzzle& puzzle, const Budget& budget, const WeightsListener& listen = {});

}  // namespace insanity

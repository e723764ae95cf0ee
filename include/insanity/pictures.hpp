#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "insanity/palette.hpp"
#include "insanity/solve.hpp"

// SVG for a handout. Every face carries its color's name, so the pictures work in gray too.
// Each call throws `InputError` for a puzzle that it cannot draw, or a tower that is not valid.
namespace insanity {

inline constexpr std::size_t max_drawn_cubes = 1000;
inline constexpr std::size_t max_drawn_graph_cubes = 200;

/// The opposite-face graph of cubes, and next to it the two directed factors if the result has a
/// tower.
[[nodiscard]] std::string draw_graph(const Puzzle& puzzle, const Result& result);
/// The same for Graphviz, at any size.
[[nodiscard]] std::string graph_as_dot(const Puzzle& puzzle, const Result& result);

/// The tower in perspective, next to its sides laid flat.
[[nodiscard]] std::string draw_tower(const Puzzle& puzzle, const Tower& tower);

/// A row of faces for each of the first `most` pieces: as they stand in the tower, or as they are
/// written if that is empty.
[[nodiscard]] std::string draw_pieces(const Puzzle& puzzle, const Tower& tower = {},
                                      std::size_t most = max_drawn_cubes);

struct NetOptions {
  /// `a4` or `letter`, in any case.
  std::string paper = "a4";
  /// In millimeters, and at least 5.
  double size = 25.4;
};

/// Pages of cubes to cut out, with glue tabs, seen from outside.
[[nodiscard]] std::vector<std::string> draw_nets(const Puzzle& puzzle,
                                                 const NetOptions& options = {},
                                                 const ChosenPaints& chosen = {});

/// Throws `InputError`, which ends in `hint`, for a puzzle of more pieces.
void require_drawable(const Puzzle& puzzle, std::size_t most, std::string_view hint = "");

/// Throws `InputError` unless it is the puzzle's.
void require_tower(const Puzzle& puzzle, const Tower& tower);

enum class GraphView : std::uint8_t { vertices, whole, front_to_back, left_to_right };

inline constexpr std::array<std::string_view, 2> factor_titles{"front to back", "left to right"};

/// One panel of `draw_graph`, with no words, in a layout that gives nothing away. `tower` may be
/// empty, except for the factors. The whole graph has the edges of a `factor` in bold, which is a
/// pair of opposite faces of each cube.
std::string draw_graph_view(const Puzzle& puzzle, const Tower& tower, GraphView view,
                            const ChosenPaints& chosen, std::span<const std::uint8_t> factor = {});

/// One cube unfolded, to read and not to cut out.
std::string draw_net(const Puzzle& puzzle, std::size_t cube, const ChosenPaints& chosen);

/// Whether the text is what `draw_nets` gives for the page with this number, from 1.
bool is_page_of_nets(std::string_view text, std::size_t number);

}  // namespace insanity

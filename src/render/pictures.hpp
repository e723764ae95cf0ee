#pragma once

#include <string>

#include "insanity/pictures.hpp"
#include "render/svg.hpp"

// The pictures that only handouts need.
namespace insanity {

/// Throws `InputError`, which ends in `hint`, for a puzzle of more pieces.
void require_drawable(const Puzzle& puzzle, std::size_t most, std::string_view hint = "");

/// Throws `InputError` unless it is the puzzle's.
void require_tower(const Puzzle& puzzle, const Tower& tower);

enum class GraphView : std::uint8_t { vertices, whole, front_to_back, left_to_right };

/// One panel of `draw_graph`, with no words, in a layout that gives nothing away. `tower` may be
/// empty, except for the factors.
std::string draw_graph_view(const Puzzle& puzzle, const Tower& tower, GraphView view,
                            const ChosenPaints& chosen);

/// The same, with the edges of one factor in bold: a pair of opposite faces of each cube.
std::string draw_factor(const Puzzle& puzzle, std::span<const std::uint8_t> factor,
                        const ChosenPaints& chosen);

/// One cube unfolded, to read and not to cut out.
std::string draw_net(const Puzzle& puzzle, std::size_t cube, const ChosenPaints& chosen);

std::vector<std::string> draw_nets(const Puzzle& puzzle, const NetOptions& options,
                                   const ChosenPaints& chosen);

/// Whether the text is what `draw_nets` gives for the page with this number, from 1.
bool is_page_of_nets(std::string_view text, std::size_t number);

}  // namespace insanity

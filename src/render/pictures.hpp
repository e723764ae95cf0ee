#pragma once

#include <string>
#include <vector>

#include "insanity/solve.hpp"
#include "render/svg.hpp"

// SVG for a handout. Every face carries its color's name, so the pictures work in gray too.
namespace insanity {

/// The opposite-face graph, and next to it the two directed factors if the result has a tower.
std::string draw_graph(const Puzzle& puzzle, const Result& result);
/// The same, for Graphviz.
std::string graph_as_dot(const Puzzle& puzzle, const Result& result);

enum class GraphView : std::uint8_t { vertices, whole, front_to_back, left_to_right };

/// One panel of that picture, with no words, in a layout that gives nothing away. `tower` may be
/// empty, except for the factors.
std::string draw_graph_view(const Puzzle& puzzle, const Tower& tower, GraphView view);

/// The tower in perspective, next to its four sides laid flat. Requires a verified tower.
std::string draw_tower(const Puzzle& puzzle, const Tower& tower);

/// One cube unfolded, to read and not to cut out.
std::string draw_net(const Puzzle& puzzle, std::size_t cube);

/// In millimeters.
struct NetOptions {
  Point paper{210, 297};
  double edge = 25.4;
};

/// Takes `a4` or `letter`, in any case. Throws `InputError` for another name.
Point paper_named(std::string_view name);

/// Pages of nets with glue tabs, seen from outside. Throws `InputError` if a net exceeds the page.
std::vector<std::string> draw_nets(const Puzzle& puzzle, const NetOptions& options);

}  // namespace insanity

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

/// The tower in perspective, next to its four sides laid flat. Requires a verified tower.
std::string draw_tower(const Puzzle& puzzle, const Tower& tower);

/// In millimeters.
struct NetOptions {
  Point paper{210, 297};
  double edge = 25.4;
};

/// Pages of nets with glue tabs, seen from outside. Throws `InputError` if a net exceeds the page.
std::vector<std::string> draw_nets(const Puzzle& puzzle, const NetOptions& options);

}  // namespace insanity

#include <fmt/format.h>

#include "insanity/pictures.hpp"
#include "render/graph_layout.hpp"

namespace insanity {
namespace {

std::string dot_string(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') text += '\\';
    text += c == '&' ? "&amp;" : std::string(1, c);
  }
  return text + '"';
}

}  // namespace

std::string graph_as_dot(const Puzzle& puzzle, const Result& result) {
  require_cubes(puzzle.shape(), "drawing the graph");
  if (result.status == Status::solved || !result.tower.empty()) require_tower(puzzle, result.tower);
  const std::vector<Paint> paints = paints_for(puzzle);
  std::string dot = "digraph puzzle {\n  node [shape=circle, style=filled];\n";
  const auto add_cluster = [&](char id, std::string_view title, const std::vector<Arrow>& edges,
                               bool directed) {
    dot += fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", id, title);
    for (Color color = 0; color < puzzle.color_count(); ++color) {
      dot += fmt::format("    {}{} [label={}, fillcolor=\"#{:06x}\", fontcolor=\"#{:06x}\"];\n", id,
                         color, dot_string(puzzle.color_name(color)), paints[color].rgb,
                         paints[color].ink().rgb);
    }
    for (const auto [cube, from, to] : edges) {
      dot += fmt::format("    {0}{1} -> {0}{2} [label=\"{3}\"{4}];\n", id, from, to, cube + 1,
                         directed ? "" : ", dir=none");
    }
    dot += "  }\n";
  };
  add_cluster('g', "opposite faces, by cube", all_edges(puzzle), false);
  for (std::size_t axis = 0; axis < 2 && result.status == Status::solved; ++axis) {
    std::vector<Arrow> edges;
    for (const auto& walk : arrows_of(puzzle, result.tower, 2 * axis))
      edges.insert(edges.end(), walk.begin(), walk.end());
    add_cluster(factor_titles[axis].front(), factor_titles[axis], edges, true);
  }
  return dot + "}\n";
}

}  // namespace insanity

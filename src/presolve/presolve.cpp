#include "presolve/presolve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "presolve/counting.hpp"
#include "presolve/matching.hpp"
#include "search/pair_explorer.hpp"
#include "search/propagator.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// What one round of rules found.
struct Findings {
  std::optional<std::string> refutation{};
  std::vector<EdgeId> dead{};
};

void match_colors(const PairGraph& graph, bool untouched, Findings& findings,
                  const Budget& budget) {
  const Groups choices(graph.cube_count(), [&](auto add) {
    for (EdgeId id = 0; id < graph.edge_count(); ++id) {
      if (graph.edge(id).dead()) continue;
      add(cube_of(id), graph.edge(id).a);
      add(cube_of(id), graph.edge(id).b);
    }
  });
  const ColorMatching matching(choices, graph.color_count(), budget);
  if (const auto& cubes = matching.crowded_cubes(); !cubes.empty()) {
    findings.refutation =
        fmt::format("{}{} can show only {}, and each side needs {}",
                    untouched ? "" : "without the pairs of faces that must stay hidden, ",
                    list_cubes(cubes), count_of(cubes.size() - 1, "color"), cubes.size());
    return;
  }
  for (EdgeId id = 0; id < graph.edge_count(); ++id) {
    const Edge& edge = graph.edge(id);
    if (edge.dead()) continue;
    if (!matching.can_show(cube_of(id), edge.a) || !matching.can_show(cube_of(id), edge.b)) {
      findings.dead.push_back(id);
    }
  }
}

void force_hidden_edges(const PairGraph& graph, Findings& findings) {
  const Propagator forced(graph, hidden_demands_for(graph, Goal::every));
  if (!forced.consistent()) {
    findings.refutation =
        "each cube hides one pair of faces, and the choices that are forced leave some color "
        "shown too often or too seldom";
    return;
  }
  for (EdgeId id = 0; id < graph.edge_count(); ++id) {
    const bool hidden = forced.demands().allowed[cube_of(id)] == only(slot_of(id));
    if (hidden && !graph.edge(id).dead()) findings.dead.push_back(id);
  }
}

/// The cubes of each part.
std::vector<std::vector<std::size_t>> connected_cubes(const PairGraph& graph) {
  std::vector<std::vector<std::size_t>> parts;
  std::vector<bool> cube_seen(graph.cube_count());
  std::vector<bool> color_seen(graph.color_count());
  const auto reach = [&](std::size_t cube) {
    if (!cube_seen[cube]) parts.back().push_back(cube);
    cube_seen[cube] = true;
  };
  const auto follow = [&](Color color) {
    if (color == Edge::no_color || color_seen[color]) return;
    color_seen[color] = true;
    for (const EdgeId edge : graph.ends(color)) reach(cube_of(edge));
  };
  for (std::size_t start = 0; start < graph.cube_count(); ++start) {
    if (cube_seen[start]) continue;
    parts.emplace_back();
    reach(start);
    for (std::size_t next = 0; next < parts.back().size(); ++next) {
      for (unsigned slot = 0; slot < 3; ++slot) {
        const Edge& edge = graph.edge(edge_id(parts.back()[next], slot));
        follow(edge.a);
        follow(edge.b);
      }
    }
    std::ranges::sort(parts.back());
  }
  std::ranges::stable_sort(parts, {}, &std::vector<std::size_t>::size);
  return parts;
}

std::vector<Part> split_into_parts(const PairGraph& graph) {
  std::vector<Part> parts;
  std::vector<Color> renamed(graph.color_count(), Edge::no_color);
  for (std::vector<std::size_t>& cubes : connected_cubes(graph)) {
    Color colors = 0;
    const auto rename = [&](Color color) {
      if (renamed[color] == Edge::no_color) renamed[color] = colors++;
      return renamed[color];
    };
    std::vector<Edge> edges;
    for (const std::size_t cube : cubes) {
      for (unsigned slot = 0; slot < 3; ++slot) {
        const Edge& edge = graph.edge(edge_id(cube, slot));
        edges.push_back(edge.dead() ? edge : Edge{.a = rename(edge.a), .b = rename(edge.b)});
      }
    }
    parts.push_back({.cubes = std::move(cubes), .graph = PairGraph(std::move(edges), colors)});
  }
  return parts;
}

}  // namespace

Presolved presolve(const Puzzle& puzzle, const Budget& budget) {
  budget.report("presolving");
  if (auto reason = refute_by_counting(puzzle)) return {.refutation = std::move(reason)};
  PairGraph graph(puzzle);
  // Each round takes linear time, and a few that find little are not worth repeating.
  constexpr int max_rounds = 8;
  for (int round = 0; round < max_rounds; ++round) {
    Findings findings;
    budget.check();
    match_colors(graph, round == 0, findings, budget);
    if (!findings.refutation) force_hidden_edges(graph, findings);
    if (findings.refutation) return {.refutation = std::move(findings.refutation)};
    if (findings.dead.empty()) break;
    budget.check();
    graph = graph.hiding(findings.dead);
  }
  return {.parts = split_into_parts(graph)};
}

}  // namespace insanity

#include "search/presolve/presolve.hpp"

#include <algorithm>
#include <utility>

#include "puzzle/connections.hpp"
#include "puzzle/matching.hpp"
#include "puzzle/pieces.hpp"
#include "search/bounds/propagator.hpp"
#include "search/pairs/pair_explorer.hpp"
#include "support/parallel.hpp"

namespace insanity {
namespace {

/// What one round of rules found.
struct Round {
  std::optional<Refutation> refutation{};
  std::vector<EdgeId> dead{};
};

/// The colors that each cube can still show.
Groups live_colors(const PairGraph& graph) {
  return {graph.cube_count(), [&](auto add) {
            for (EdgeId id = 0; id < graph.edge_count(); ++id) {
              if (graph.edge(id).dead()) continue;
              add(cube_of(id), graph.edge(id).a);
              add(cube_of(id), graph.edge(id).b);
            }
          }};
}

void match_colors(const PairGraph& graph, bool has_dead_edges, Round& findings,
                  const Budget& budget, const WeightsListener& listen) {
  const Groups choices = live_colors(graph);
  ColorMatching matching(choices, graph.color_count(), budget);
  if (matching.crowded_cubes().empty()) matching.find_components(budget);
  if (listen) listen(matching.weights());
  if (const auto& cubes = matching.crowded_cubes(); !cubes.empty()) {
    findings.refutation = Refutation{HallSet{cubes, has_dead_edges}};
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

void force_hidden_edges(const PairGraph& graph, Round& findings, const Budget& budget) {
  const Propagator forced(graph, hidden_bounds_for(graph, Goal::every), budget);
  if (!forced.consistent()) {
    findings.refutation = Refutation{ForcedConflict{}};
    return;
  }
  for (EdgeId id = 0; id < graph.edge_count(); ++id) {
    const bool hidden = forced.bounds().allowed[cube_of(id)] == only(slot_of(id));
    if (hidden && !graph.edge(id).dead()) findings.dead.push_back(id);
  }
}

std::vector<Part> split_into_parts(const PairGraph& graph, const Budget& budget) {
  std::vector<Part> parts;
  std::vector<Color> renamed(graph.color_count(), Edge::no_color);
  for (std::vector<std::size_t>& cubes :
       connected_cubes(live_colors(graph), graph.color_count(), budget)) {
    budget.check_rarely(parts.size());
    std::vector<Color> colors;
    const auto rename = [&](Color color) {
      if (renamed[color] != Edge::no_color) return renamed[color];
      colors.push_back(color);
      return renamed[color] = static_cast<Color>(colors.size() - 1);
    };
    std::vector<Edge> edges;
    std::vector<RotationSet> allowed;
    for (const std::size_t cube : cubes) {
      if (graph.ruled()) allowed.push_back(graph.allowed(cube));
      for (unsigned slot = 0; slot < 3; ++slot) {
        const Edge& edge = graph.edge(edge_id(cube, slot));
        edges.push_back(edge.dead() ? edge : Edge{.a = rename(edge.a), .b = rename(edge.b)});
      }
    }
    // A part that no rule bears on keeps its symmetry.
    if (std::ranges::count(allowed, graph.all_rotations()) == std::ssize(allowed)) allowed.clear();
    PairGraph own(std::move(edges), colors.size(), graph.of_prisms(), std::move(allowed));
    parts.push_back(
        {.cubes = std::move(cubes), .pieces = std::move(own), .colors = std::move(colors)});
  }
  return parts;
}

std::vector<Part> split_into_parts(const Puzzle& prisms, const Budget& budget) {
  std::vector<Part> parts;
  for (auto& cubes : connected_cubes(colors_by_cube(prisms), prisms.color_count(), budget)) {
    budget.check_rarely(parts.size());
    Puzzle own = select_cubes(prisms, cubes);
    std::vector<Color> colors(own.color_count());
    for (std::size_t at = 0; at < cubes.size(); ++at) {
      for (std::size_t face = 0; const Color color : own.faces(at))
        colors[color] = prisms.faces(cubes[at])[face++];
    }
    parts.push_back(
        {.cubes = std::move(cubes), .pieces = std::move(own), .colors = std::move(colors)});
  }
  return parts;
}

}  // namespace

Presolved presolve(const Puzzle& puzzle, const Budget& budget, const WeightsListener& listen) {
  budget.report("presolving");
  if (auto reason = refute_by_rules(puzzle)) return {.refutation = std::move(reason)};
  if (auto reason = refute_by_counting(puzzle, budget)) return {.refutation = std::move(reason)};
  if (!has_pair_graph(puzzle.shape())) return {.parts = split_into_parts(puzzle, budget)};
  budget.check();
  PairGraph graph(puzzle);
  // Each round takes linear time, and a few that find little are not worth repeating.
  constexpr int max_rounds = 8;
  // From here on a round takes a second, so its rules run at once and it must earn the next.
  const bool large = puzzle.cube_count() >= 200'000;
  // Prisms hide nothing, and once their faces are counted, any of those is in some matching.
  for (int round = 0; round < max_rounds && !graph.of_prisms(); ++round) {
    Round findings;
    Round forced;
    budget.check();
    race(2, large ? budget : budget.share(1), [&](std::size_t rule, const Budget& share) {
      if (rule == 0) match_colors(graph, round > 0, findings, share, listen);
      if (rule == 1) force_hidden_edges(graph, forced, share);
      return false;
    });
    const bool matched_in_vain = findings.dead.empty();
    if (!findings.refutation) findings.refutation = std::move(forced.refutation);
    if (findings.refutation) return {.refutation = std::move(findings.refutation)};
    findings.dead.insert(findings.dead.end(), forced.dead.begin(), forced.dead.end());
    if (findings.dead.empty()) break;
    budget.check();
    graph = graph.hiding(findings.dead);
    if (large && matched_in_vain) break;
  }
  budget.check();
  return {.parts = split_into_parts(graph, budget)};
}

}  // namespace insanity

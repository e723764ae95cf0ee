#include "search/pairs/selection_problem.hpp"

#include "support/invariant.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

/// The open cubes, in groups that share no color. In the descent a cube must wait for the last one
/// at its colors, so this order lets the processor work on several at once.
std::vector<std::uint32_t> open_in_order(const PairGraph& graph, const DegreeBounds& bounds) {
  std::vector<std::uint32_t> cubes;
  std::vector<int> group(graph.cube_count());
  std::vector<std::uint32_t> groups_at(graph.color_count());
  for (std::uint32_t cube = 0; cube < graph.cube_count(); ++cube) {
    if (!several(bounds.allowed[cube])) continue;
    const std::array edges{graph.edge(edge_id(cube, 0)), graph.edge(edge_id(cube, 1)),
                           graph.edge(edge_id(cube, 2))};
    std::uint32_t taken = 0;
    for (const Edge& edge : edges) taken |= edge.dead() ? 0 : groups_at[edge.a] | groups_at[edge.b];
    group[cube] = std::countr_one(taken) % 32;
    for (const Edge& edge : edges) {
      if (edge.dead()) continue;
      for (const Color color : {edge.a, edge.b}) groups_at[color] |= 1U << group[cube];
    }
    cubes.push_back(cube);
  }
  std::ranges::stable_sort(cubes, {}, [&](std::uint32_t cube) { return group[cube]; });
  return cubes;
}

}  // namespace

std::optional<LaneProblem> for_lanes(const PairGraph& graph, const DegreeBounds& bounds) {
  const std::size_t cubes = open_cubes(bounds);
  if (cubes > tuning::few_open_cubes) return std::nullopt;
  static_assert(tuning::few_open_cubes <= lanes::max_pieces);
  LaneProblem problem{
      .laid_out = {.pieces = cubes,
                   .choices = 3,
                   .arity = 2,
                   .most_estimated_doubt = tuning::least_inverted_doubt +
                                           (tuning::doubt_per_cube * static_cast<int>(cubes))},
      .root = {bounds.allowed.begin(), bounds.allowed.end()},
      .ids_per_piece = 3,
      .pieces = open_in_order(graph, bounds),
      .traced_items = graph.color_count()};

  auto& ranges = problem.laid_out.ranges;
  std::vector<lanes::Item> item_of(graph.color_count());
  for (Color color = 0; color < graph.color_count(); ++color) {
    int taken = 0;
    int open = 0;
    for (const EdgeId edge : graph.ends(color)) {
      const SlotSet allowed = bounds.allowed[cube_of(edge)];
      if ((allowed & only(slot_of(edge))) != 0) ++(several(allowed) ? open : taken);
    }
    if (open == 0) continue;
    if (open > lanes::max_degree) return std::nullopt;
    problem.items.push_back(color);
    item_of[color] = lanes::item_at(ranges.size());
    const Range& range = bounds.ranges[color];
    ensure(taken <= range.most && taken + open >= range.least && range.least <= range.most,
           "a color's range lies within its open ends, and so fits a lane");
    ranges.push_back({.least = static_cast<std::int16_t>(std::max(range.least - taken, 0)),
                      .most = static_cast<std::int16_t>(std::min(range.most - taken, open))});
  }

  // The ends of barred edges go to one extra item.
  const lanes::Item extra = lanes::item_at(ranges.size());
  ranges.push_back({});
  for (const std::uint32_t cube : problem.pieces) {
    for (unsigned slot = 0; slot < 3; ++slot) {
      const Edge& edge = graph.edge(edge_id(cube, slot));
      const bool allowed = (bounds.allowed[cube] & only(slot)) != 0;
      for (const Color color : {edge.a, edge.b})
        problem.laid_out.items.push_back(allowed ? item_of[color] : extra);
    }
  }
  return problem;
}

}  // namespace insanity

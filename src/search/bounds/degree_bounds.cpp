#include "search/bounds/degree_bounds.hpp"

#include <algorithm>
#include <bit>

#include "puzzle/factor_pair.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

constexpr SlotSet all_slots = 0b111;

std::int32_t degree(const PairGraph& graph, Color color) {
  return static_cast<std::int32_t>(graph.ends(color).size());
}

}  // namespace

Selection first_edges(std::span<const SlotSet> sets) {
  Selection selection(sets.size());
  std::ranges::transform(sets, selection.begin(),
                         [](SlotSet slots) { return static_cast<Slot>(std::countr_zero(slots)); });
  return selection;
}

Selection selection_of(std::span<const SlotSet> sets) {
  ensure(std::ranges::all_of(sets, std::has_single_bit<SlotSet>), "a leaf has no open cube");
  return first_edges(sets);
}

std::size_t open_cubes(const DegreeBounds& bounds) {
  return std::ranges::count_if(bounds.allowed, several);
}

DegreeBounds hidden_edge_bounds(const PairGraph& graph) {
  DegreeBounds bounds{.allowed = std::vector(graph.cube_count(), all_slots), .ranges = {}};
  const Roles roles(graph);
  for (EdgeId edge = 0; edge < graph.edge_count(); ++edge) {
    SlotSet& allowed = bounds.allowed[cube_of(edge)];
    if (graph.edge(edge).dead()) allowed &= only(slot_of(edge));
    if ((graph.allowed(cube_of(edge)) & roles.hidden[slot_of(edge)]) == 0)
      allowed &= static_cast<SlotSet>(~only(slot_of(edge)));
  }
  const auto spare = static_cast<std::int32_t>(graph.spare_faces());
  for (Color color = 0; color < graph.color_count(); ++color) {
    const std::int32_t least = std::max(0, degree(graph, color) - cube_sides);
    bounds.ranges.push_back(
        {.least = least, .most = std::min(degree(graph, color), least + spare)});
  }
  return bounds;
}

DegreeBounds factor_bounds(const PairGraph& graph) {
  const Range range{.least = graph.tight() ? 2 : 0, .most = 2};
  DegreeBounds bounds{.allowed = std::vector(graph.cube_count(), SlotSet{0}),
                      .ranges = std::vector(graph.color_count(), range)};
  for (EdgeId edge = 0; edge < graph.edge_count(); ++edge) {
    if (!graph.edge(edge).dead()) bounds.allowed[cube_of(edge)] |= only(slot_of(edge));
  }
  return bounds;
}

DegreeBounds split_bounds(const PairGraph& graph, const Selection& hidden) {
  // A color that shows k ends needs k - 2 of them in this factor, to leave two for the other.
  DegreeBounds bounds{.allowed = std::vector(graph.cube_count(), SlotSet{0}),
                      .ranges = std::vector(graph.color_count(), Range{.least = -2, .most = 2})};
  const Roles roles(graph);
  for (EdgeId id = 0; id < graph.edge_count(); ++id) {
    const std::size_t cube = cube_of(id);
    if (slot_of(id) == hidden[cube]) continue;
    if ((graph.allowed(cube) & roles.hidden[hidden[cube]] & roles.front[slot_of(id)]) != 0)
      bounds.allowed[cube] |= only(slot_of(id));
    ++bounds.ranges[graph.edge(id).a].least;
    ++bounds.ranges[graph.edge(id).b].least;
  }
  for (Range& range : bounds.ranges) range.least = std::max(range.least, 0);
  return bounds;
}

void merge_equal_edges(const PairGraph& graph, DegreeBounds& bounds) {
  for (std::size_t cube = 0; cube < graph.cube_count(); ++cube) {
    SlotSet& allowed = bounds.allowed[cube];
    for (unsigned first = 0; first < 3; ++first) {
      for (unsigned second = first + 1; second < 3; ++second) {
        if ((allowed & only(first)) != 0 &&
            graph.edge(edge_id(cube, first)) == graph.edge(edge_id(cube, second))) {
          allowed &= static_cast<SlotSet>(~only(second));
        }
      }
    }
  }
}

}  // namespace insanity

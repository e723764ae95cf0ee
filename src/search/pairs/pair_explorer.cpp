#include "search/pairs/pair_explorer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "search/bounds/parity_explorer.hpp"
#include "search/bounds/plain_explorer.hpp"
#include "search/pairs/selection_problem.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

/// A lower part is expected to be smaller than any piece of the upper one.
constexpr std::int32_t lower_size_hint = -1'000'000'000;

/// Setting up a lower part.
constexpr Effort lower_effort = 5'000;
constexpr Effort lower_effort_per_cube = 400;

/// Exchanging the axes gives a tower again, so the first cube that has a choice may show its first
/// edge in front.
std::vector<Decision> first_split(const DegreeBounds& bounds) {
  const auto cube = std::ranges::find_if(bounds.allowed, several);
  if (cube == bounds.allowed.end()) return {};
  return {{edge_id(cube - bounds.allowed.begin(), std::countr_zero(*cube)), true}};
}

/// With the rotations that give some edges a role, these translate between edges and rotations.
Region rotations_of(Region region, const std::array<std::uint32_t, 3>& role) {
  for (std::uint32_t& set : region)
    set = ((set & 1) * role[0]) | ((set >> 1 & 1) * role[1]) | ((set >> 2) * role[2]);
  return region;
}
Region edges_of(Region region, const std::array<std::uint32_t, 3>& role) {
  for (std::uint32_t& set : region)
    set = std::min(set & role[0], 1U) | std::min(set & role[1], 1U) << 1 |
          std::min(set & role[2], 1U) << 2;
  return region;
}

Region shown_edges(const Selection& hidden) {
  Region region(hidden.size());
  std::ranges::transform(hidden, region.begin(), [](Slot slot) { return 0b111U ^ only(slot); });
  return region;
}

/// Where the hidden edges are a third factor, any one edge may be taken as hidden. The one with the
/// most leverage saves about half of the tree. No tree beyond the lanes is searched to its end.
void hide_one_edge(const PairGraph& graph, DegreeBounds& bounds) {
  auto problem = for_lanes(graph, bounds);
  const EdgeId edge = problem ? first_branch(std::move(*problem)).value_or(0) : 0;
  bounds.allowed[cube_of(edge)] = only(slot_of(edge));
}

/// Under rules that holds only for the edges of a cube that has all of the rules.
void hide_ruled_edge(const PairGraph& graph, DegreeBounds& bounds) {
  std::vector<std::size_t> ruled;
  for (std::size_t cube = 0; cube < graph.cube_count(); ++cube) {
    if (graph.allowed(cube) != graph.all_rotations()) ruled.push_back(cube);
  }
  if (ruled.size() == 1)
    bounds.allowed[ruled[0]] &= static_cast<SlotSet>(-bounds.allowed[ruled[0]]);
}

bool can_obey(const PairGraph& graph, const FactorPair& factors) {
  return std::ranges::none_of(std::array{0U, 1U}, [&](unsigned axis) {
    return std::ranges::min(direct_factor(graph, factors, axis).ways) == 0;
  });
}

}  // namespace

DegreeBounds hidden_bounds_for(const PairGraph& graph, Goal goal) {
  DegreeBounds bounds = hidden_edge_bounds(graph);
  merge_equal_edges(graph, bounds);
  if (goal == Goal::any && graph.three_factors())
    (graph.ruled() ? hide_ruled_edge : hide_one_edge)(graph, bounds);
  return bounds;
}

FactorPair factor_pair_of(const Selection& front, const Selection& hidden) {
  FactorPair factors(front.size());
  for (std::size_t cube = 0; cube < front.size(); ++cube)
    factors[cube] = {front[cube], static_cast<Slot>(3 - front[cube] - hidden[cube])};
  return factors;
}

FactorPair factor_pair_of(const Selection& leaf) {
  FactorPair factors(leaf.size());
  for (std::size_t cube = 0; cube < leaf.size(); ++cube)
    factors[cube] = {static_cast<Slot>(leaf[cube] / 3), static_cast<Slot>(leaf[cube] % 3)};
  return factors;
}

PairExplorer::PairExplorer(const SelectionProblem& hidden, Goal goal)
    : graph_(&hidden.graph()), roles_(*graph_), goal_(goal), upper_(hidden.explore()) {}

Expansion PairExplorer::expand(const std::vector<Node>& nodes, const Budget& budget) {
  // The cut of a certificate stays in the checker's first view.
  if (goal_ == Goal::proof) return upper_->expand(nodes, budget);
  std::vector<Node> upper_nodes;
  std::ranges::copy_if(nodes, std::back_inserter(upper_nodes),
                       [](const Node& node) { return !node.upper; });
  Expansion expansion = upper_->expand(upper_nodes, budget);
  std::vector<Selection> choices;
  for (const Node& leaf : std::exchange(expansion.leaves, {})) {
    for (upper_->add(leaf); !upper_->idle(); budget.check()) upper_->step(choices, budget);
  }
  queue_splits(choices, expansion.children);

  for (const Node& node : nodes) {
    if (!node.upper) continue;
    budget.check();
    prepare_lower(node, budget);
    Expansion lower = lower_->expand({for_lower(node)}, budget);
    std::ranges::move(lower.leaves, std::back_inserter(expansion.leaves));
    for (Node& child : lower.children) {
      child.upper = node.upper;
      expansion.children.push_back(std::move(child));
    }
  }
  return expansion;
}

void PairExplorer::add(const Node& subtree) {
  if (subtree.upper) {
    waiting_.push_back(subtree);
  } else {
    upper_->add(subtree);
  }
}

Effort PairExplorer::step(std::vector<Selection>& found, const Budget& budget) {
  std::vector<Selection> selections;
  if (!splitting()) {
    const Effort effort = upper_->step(selections, budget);
    queue_splits(selections, waiting_);
    return effort;
  }
  Effort effort = 0;
  if (!lower_ || lower_->idle()) {
    effort += prepare_lower(waiting_.back(), budget);
    lower_->add(for_lower(std::move(waiting_.back())));
    waiting_.pop_back();
  }
  effort += lower_->step(selections, budget);
  const std::vector<Tracer::NodeId> traces = lower_->take_reached();
  for (std::size_t at = 0; at < selections.size(); ++at) {
    Selection& front = selections[at];
    const FactorPair factors = factor_pair_of(front, *hidden_);
    if (graph_->ruled() && !can_obey(*graph_, factors)) {
      effort += lower_effort_per_cube * std::ssize(factors);
      // Once the checker tells all sides apart, its forced moves run along the cycle to the clash.
      if (!traces.empty()) tracer()->view(traces[at], cube_sides);
      if (!traces.empty()) tracer()->refute(traces[at]);
      continue;
    }
    for (std::size_t cube = 0; const Axes axes : factors)
      front[cube++] = static_cast<std::uint8_t>((3 * axes[0]) + axes[1]);
    found.push_back(std::move(front));
  }
  return effort;
}

std::vector<Node> PairExplorer::unfinished() const {
  std::vector<Node> nodes = lower_ ? lower_->unfinished() : std::vector<Node>();
  for (Node& node : nodes) node.upper = hidden_;
  nodes.insert(nodes.end(), waiting_.rbegin(), waiting_.rend());
  std::ranges::move(upper_->unfinished(), std::back_inserter(nodes));
  return nodes;
}

Region PairExplorer::region_of(const Node& node) const {
  if (!node.upper) return rotations_of(upper_->region_of(node), roles_.hidden);
  Region region = rotations_of(region_after(shown_edges(*node.upper), node.path, 3), roles_.front);
  for (std::size_t cube = 0; const Slot slot : *node.upper) region[cube++] &= roles_.hidden[slot];
  return region;
}

Node PairExplorer::node_around(const Region& region) const {
  const Region hidden = edges_of(region, roles_.hidden);
  if (std::ranges::all_of(hidden, std::has_single_bit<std::uint32_t>)) {
    Selection upper = first_edges(std::vector<SlotSet>(hidden.begin(), hidden.end()));
    auto path = path_between(shown_edges(upper), edges_of(region, roles_.front), 3);
    if (!path.empty())
      return {.path = std::move(path), .upper = std::make_shared<Selection>(std::move(upper))};
  }
  return upper_->node_around(hidden);
}

std::uint64_t PairExplorer::nodes() const {
  return upper_->nodes() + earlier_lower_nodes_ + (lower_ ? lower_->nodes() : 0);
}

void PairExplorer::report_to(Tracer* tracer) {
  Explorer::report_to(tracer);
  upper_->report_to(tracer);
}

void PairExplorer::queue_splits(std::vector<Selection>& choices, std::vector<Node>& nodes) {
  std::vector<Tracer::NodeId> traces = upper_->take_reached();
  for (const Tracer::NodeId trace : traces) tracer()->view(trace, 2);
  traces.resize(choices.size());
  for (std::size_t at = 0; at < choices.size(); ++at) {
    nodes.push_back({.size_hint = lower_size_hint,
                     .upper = std::make_shared<const Selection>(std::move(choices[at])),
                     .trace = traces[at]});
  }
}

Effort PairExplorer::prepare_lower(const Node& node, const Budget& budget) {
  if (hidden_ && *node.upper == *hidden_) return 0;
  const PairGraph& graph = *graph_;
  DegreeBounds bounds = split_bounds(graph, *node.upper);
  merge_equal_edges(graph, bounds);
  if (lower_) earlier_lower_nodes_ += lower_->nodes();
  hidden_ = node.upper;
  const bool by_parity = graph.cube_count() > tuning::most_cubes_without_parity;
  if (goal_ == Goal::proof) {
    lower_ = make_traced_parity_explorer(graph, std::move(bounds), by_parity);
    lower_->report_to(tracer());
  } else {
    if (!graph.ruled()) first_split_ = first_split(bounds);
    lower_ =
        by_parity ? make_parity_explorer(graph, bounds, goal_ == Goal::every, budget) : nullptr;
    if (!lower_) lower_ = make_plain_explorer(graph, std::move(bounds));
  }
  return lower_effort + (lower_effort_per_cube * static_cast<Effort>(graph.cube_count()));
}

Node PairExplorer::for_lower(Node node) const {
  if (node.path.empty()) node.path = first_split_;
  return node;
}

}  // namespace insanity

#include "search/bounds/parity_explorer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "search/bounds/parity_equations.hpp"
#include "search/bounds/plain_explorer.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

using gf2::Word;

constexpr Effort color_effort = 30;

/// Makes the kernel's choices in order, and checks each color as soon as they settle it.
class ParityExplorer : public Explorer {
 public:
  ParityExplorer(const PairGraph& graph, DegreeBounds bounds, gf2::Kernel kernel)
      : graph_(graph),
        bounds_(std::move(bounds)),
        kernel_(std::move(kernel)),
        settled_by_(std::max(kernel_.choices, 1U), [&](auto add) {
          for (Color color = 0; color < graph.color_count(); ++color) {
            Word involved = 1;
            for (const EdgeId edge : graph.ends(color)) involved |= form(cube_of(edge));
            add(std::bit_width(involved) - 1, color);
          }
        }) {}

  Node root() override { return {}; }
  Expansion expand(const std::vector<Node>& nodes, const Budget& /*budget*/) override {
    return {.leaves = nodes};
  }
  [[nodiscard]] bool hungry() const override { return idle(); }
  [[nodiscard]] bool idle() const override {
    ensure(!started_ || kernel_.complete || plain_, "an incomplete kernel never ends a search");
    return !busy_ && (!plain_ || plain_->idle());
  }

  void add(const Node& subtree) override {
    subtree_ = subtree;
    required_.assign(settled_by_.size(), {});
    for (const Decision decision : subtree.path)
      required_[std::bit_width(form(cube_of(decision.option)) | 1) - 1].push_back(decision);
    started_ = true;
    choices_ = 1;
    depth_ = 0;
    busy_ = ParityEquations::solvable(kernel_);
    if (kernel_.complete) return;
    plain_ = make_plain_explorer(graph_, bounds_);
    plain_->add(subtree);
  }

  Effort step(std::vector<Selection>& found, const Budget& budget) override {
    if (!busy_) return plain_ ? plain_->step(found, budget) : 0;
    const std::size_t known = found.size();
    Effort effort = 0;
    while (busy_ && found.size() == known && effort < millisecond_effort) {
      ++nodes_;
      const auto holds = [&](Decision decision) {
        return (slot(cube_of(decision.option)) == slot_of(decision.option)) == decision.select;
      };
      const bool fits = std::ranges::all_of(required_[depth_], holds) &&
                        std::ranges::all_of(settled_by_[depth_], [&](Color color) {
                          effort += color_effort;
                          return within_bounds(color);
                        });
      if (fits && depth_ + 1 < kernel_.choices) {
        ++depth_;
        continue;
      }
      if (fits) found.push_back(ParityEquations::selection(bounds_, kernel_, choices_));
      for (; depth_ > 0 && (choices_ >> depth_) != 0; --depth_) choices_ ^= Word{1} << depth_;
      choices_ |= Word{1} << depth_;
      busy_ = depth_ > 0;
    }
    return effort;
  }

  [[nodiscard]] std::vector<Node> unfinished() const override {
    if (plain_) return busy_ ? std::vector{subtree_} : plain_->unfinished();
    std::vector<Node> nodes;
    if (!busy_) return nodes;
    Node node = subtree_;
    // Each choice is the edge of a cube, and its second value is tried last.
    for (std::size_t depth = 1, cube = 0; depth <= depth_; ++depth) {
      while (form(cube) != Word{1} << depth) ++cube;
      node.path.push_back({.option = edge_id(cube, slot(cube)), .select = false});
      if ((choices_ >> depth & 1) == 0) nodes.push_back(node);
      node.path.back().select = true;
    }
    nodes.push_back(std::move(node));
    std::ranges::reverse(nodes);
    return nodes;
  }
  [[nodiscard]] Region region_of(const Node& node) const override {
    return region_after({bounds_.allowed.begin(), bounds_.allowed.end()}, node.path, 3);
  }
  [[nodiscard]] Node node_around(const Region& region) const override {
    return {.path = path_between(region_of({}), region, 3)};
  }
  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

 private:
  [[nodiscard]] Word form(std::size_t cube) const { return kernel_.forms[cube + 1]; }

  [[nodiscard]] Slot slot(std::size_t cube) const {
    return ParityEquations::slot(bounds_, kernel_, choices_, cube);
  }

  [[nodiscard]] bool within_bounds(Color color) const {
    const auto ends = std::ranges::count_if(
        graph_.ends(color), [&](EdgeId edge) { return slot(cube_of(edge)) == slot_of(edge); });
    return ends >= bounds_.ranges[color].least && ends <= bounds_.ranges[color].most;
  }

  const PairGraph& graph_;
  DegreeBounds bounds_;
  gf2::Kernel kernel_;
  Groups settled_by_;
  Node subtree_;
  /// Its decisions, by the choice that settles them.
  std::vector<std::vector<Decision>> required_;
  std::unique_ptr<Explorer> plain_;
  Word choices_ = 0;
  unsigned depth_ = 0;
  bool started_ = false;
  bool busy_ = false;
  std::uint64_t nodes_ = 0;
};

class TracedParityExplorer : public PlainExplorer {
 public:
  TracedParityExplorer(const PairGraph& graph, DegreeBounds bounds, bool by_parity)
      : PlainExplorer(graph, std::move(bounds)),
        graph_(graph),
        first_option_(static_cast<OptionId>(graph.edge_count())),
        by_parity_(by_parity) {}

 private:
  void decide(Decision decision) override {
    contradicted_ = false;
    state().decide(decision.option - first_option_, decision.select);
  }

  // Equations that were of no use deep in one branch may well refute the other.
  void save() override {
    saved_.push_back(by_parity_);
    PlainExplorer::save();
  }
  void restore() override {
    by_parity_ = saved_.back();
    saved_.pop_back();
    PlainExplorer::restore();
  }

  [[nodiscard]] bool consistent() const override {
    return !contradicted_ && PlainExplorer::consistent();
  }

  std::optional<OptionId> examine(Tracer::NodeId node, const Budget& budget) override {
    std::optional<EdgeId> edge = by_parity_ && consistent() ? solve(node, budget) : std::nullopt;
    if (!edge && consistent()) edge = state().choose_edge();
    return edge ? std::optional(*edge + first_option_) : std::nullopt;
  }

  /// If the equations have a solution, it is a selection or breaks some color's bound. This then
  /// gives an open edge at that color, since a few splits there leave only contradictions.
  std::optional<EdgeId> solve(Tracer::NodeId node, const Budget& budget) {
    budget.check();
    const DegreeBounds& bounds = state().bounds();
    const ParityEquations equations(graph_, bounds);
    const auto kernel = gf2::find_kernel(equations.rows(), graph_.cube_count() + 1, false, budget);
    if (kernel && ParityEquations::solvable(*kernel))
      return edge_against(ParityEquations::selection(bounds, *kernel, 1), bounds);
    const auto colors = kernel ? equations.find_contradiction(budget) : std::nullopt;
    // Otherwise the equations leave too much open to be of use.
    contradicted_ = by_parity_ = colors.has_value();
    if (colors && tracer() != nullptr) tracer()->sum_parity(node, *colors);
    return std::nullopt;
  }

  [[nodiscard]] std::optional<EdgeId> edge_against(const Selection& solution,
                                                   const DegreeBounds& bounds) const {
    for (Color color = 0; color < graph_.color_count(); ++color) {
      const auto ends = std::ranges::count_if(
          graph_.ends(color), [&](EdgeId end) { return solution[cube_of(end)] == slot_of(end); });
      if (ends >= bounds.ranges[color].least && ends <= bounds.ranges[color].most) continue;
      for (const EdgeId edge : graph_.ends(color)) {
        const SlotSet allowed = bounds.allowed[cube_of(edge)];
        if (several(allowed) && (allowed & only(slot_of(edge))) != 0) return edge;
      }
    }
    return std::nullopt;
  }

  const PairGraph& graph_;
  OptionId first_option_;
  bool by_parity_;
  std::vector<bool> saved_;
  bool contradicted_ = false;
};

}  // namespace

std::unique_ptr<Explorer> make_traced_parity_explorer(const PairGraph& graph, DegreeBounds bounds,
                                                      bool by_parity) {
  return std::make_unique<TracedParityExplorer>(graph, std::move(bounds), by_parity);
}

std::unique_ptr<Explorer> make_parity_explorer(const PairGraph& graph, const DegreeBounds& bounds,
                                               bool each_once, const Budget& budget,
                                               const KernelFinder& find) {
  auto kernel =
      find(ParityEquations(graph, bounds).rows(), graph.cube_count() + 1, each_once, budget);
  // This search makes no forced moves, so it pays only when the equations settle most cubes.
  const std::size_t most_choices = 9 + (graph.cube_count() / 16);
  if (!kernel || kernel->choices > most_choices) return nullptr;
  ensure(kernel->complete || !each_once, "only a complete kernel lists each selection once");
  return std::make_unique<ParityExplorer>(graph, bounds, std::move(*kernel));
}

}  // namespace insanity

#include "solve/exchange/exchange.hpp"

#include <algorithm>

#include "encoders/pairs.hpp"
#include "encoders/rotations.hpp"
#include "search/bounds/plain_explorer.hpp"
#include "search/pairs/selection_problem.hpp"
#include "search/rotations/rotation_space.hpp"
#include "search/walk/cut.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

using sat::Assumptions;

/// A part lists all decisions above it, so the parts of a narrow tree would be quadratic in its
/// depth.
constexpr std::size_t most_decisions = 200;

/// Keeps the decisions that lead to each leaf of the tree so far.
class PathTracer : public Tracer {
 public:
  void cut(Node root, std::size_t parts, const Budget& budget, const Expander& expand) {
    cut_tree({std::move(root)}, parts, budget, [&](std::vector<Node> nodes) {
      std::erase_if(nodes, [&](const Node& node) {
        return paths_[node.trace].decisions.size() >= most_decisions;
      });
      return expand(nodes);
    });
  }

  /// One for each leaf, with those that the search has refuted last.
  std::vector<Assumptions> parts(const std::function<void(Decision, Assumptions&)>& assume) {
    std::ranges::stable_partition(paths_, [](const Path& path) { return !path.refuted; });
    std::vector<Assumptions> parts;
    for (const Path& path : paths_) {
      if (!path.split) parts.emplace_back();
      for (const Decision decision : path.decisions) assume(decision, parts.back());
    }
    return parts;
  }

  void refute(NodeId node) override { paths_[node].refuted = true; }
  std::array<NodeId, 2> split(NodeId node, OptionId option) override {
    const std::vector<Decision> decisions = std::exchange(paths_[node].decisions, {});
    paths_[node].split = true;
    for (const bool select : {true, false})
      paths_.emplace_back(Path{decisions})
          .decisions.push_back({.option = option, .select = select});
    return {paths_.size() - 2, paths_.size() - 1};
  }

 private:
  struct Path {
    std::vector<Decision> decisions;
    bool split = false;
    bool refuted = false;
  };
  std::vector<Path> paths_{1};
};

/// Beyond the lanes, weighing takes about 5 microseconds for each node and cube, so only the first
/// nodes are weighed, and the others are split by forced moves alone.
std::vector<Assumptions> cut_by_hidden_edges(const Puzzle& puzzle, const EncodeOptions& options,
                                             const Budget& budget) {
  constexpr std::size_t weighed_nodes_times_cubes = 100'000;
  const PairGraph graph(puzzle);
  if (graph.spare_faces() < 0) return {{}};
  const bool pairs = encoding_for(puzzle.shape(), options.encoding).base == Encoding::pairs;
  DegreeBounds bounds = hidden_edge_bounds(graph);
  // The search should know what the formula has settled.
  if (pairs && options.break_symmetry && graph.three_factors()) bounds.allowed.front() = only(2);
  const SelectionProblem problem(graph, bounds, budget);
  const bool in_lanes = problem.open_cubes() <= tuning::few_open_cubes;
  const auto best = problem.explore();
  const auto plain = make_plain_explorer(graph, bounds);
  PathTracer tracer;
  best->report_to(&tracer);
  plain->report_to(&tracer);
  const std::size_t parts = options.parts.value_or(default_parts);
  tracer.cut(best->root(), parts, budget, [&](const std::vector<Node>& nodes) {
    const bool affordable =
        in_lanes || best->nodes() * graph.cube_count() < weighed_nodes_times_cubes;
    return (affordable ? best : plain)->expand(nodes, budget);
  });
  // Among rotations, a decision bars the rotations that disagree with it.
  return tracer.parts([&](Decision decision, Assumptions& lits) {
    const auto [edge, select] = decision;
    if (pairs) lits.push_back(select ? has_role(edge, hidden_role) : ~has_role(edge, hidden_role));
    for (Rotation rotation = 0;
         !pairs && rotation < static_cast<Rotation>(puzzle.shape().rotation_count()); ++rotation) {
      const bool hides = puzzle.shape().face_at(rotation, cube_sides) / 2 == slot_of(edge);
      const sat::Lit barred = ~has_rotation(puzzle.shape(), cube_of(edge), rotation);
      if (hides != select && std::ranges::count(lits, barred) == 0) lits.push_back(barred);
    }
  });
}

/// The formula holds the first piece still, as the anchor.
std::vector<Assumptions> cut_by_rotations(const Puzzle& puzzle, const EncodeOptions& options,
                                          const Budget& budget) {
  const Cover cover(puzzle, options.break_symmetry ? Goal::every : Goal::proof, budget);
  const auto explorer = make_mask_explorer(cover, cover.options_around(0));
  PathTracer tracer;
  explorer->report_to(&tracer);
  tracer.cut(explorer->root(), options.parts.value_or(default_parts), budget,
             [&](const std::vector<Node>& nodes) { return explorer->expand(nodes, budget); });
  return tracer.parts([&](Decision decision, Assumptions& lits) {
    const auto [piece, rotations] = Cover::choice_of(decision.option);
    const sat::Lit lit =
        has_rotation(puzzle.shape(), piece, static_cast<Rotation>(std::countr_zero(rotations)));
    lits.push_back(decision.select ? lit : ~lit);
  });
}

}  // namespace

std::vector<Assumptions> cut_formula(const Puzzle& puzzle, const EncodeOptions& options,
                                     const Budget& budget) {
  const bool hides = puzzle.shape().is_cube() ||
                     encoding_for(puzzle.shape(), options.encoding).base == Encoding::pairs;
  return (hides ? cut_by_hidden_edges : cut_by_rotations)(puzzle, options, budget);
}

}  // namespace insanity

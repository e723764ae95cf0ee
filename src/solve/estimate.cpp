#include <fmt/format.h>

#include <cmath>

#include "engines/backtracker.hpp"
#include "insanity/error.hpp"
#include "insanity/search.hpp"
#include "puzzle/pieces.hpp"
#include "search/pair_explorer.hpp"
#include "search/probe.hpp"
#include "support/names.hpp"
#include "support/random.hpp"

namespace insanity {
namespace {

template <typename Node, typename Expand>
Estimate probe_often(const Node& root, const Expand& children_of, const EstimateOptions& options,
                     const Budget& budget) {
  Random random(options.seed);
  Estimate estimate;
  double squares = 0;
  try {
    // A tree that is cut off is hopeless, whatever more probes would say.
    while (estimate.bundles < (estimate.cut_off ? 2 : options.bundles)) {
      const double nodes = probe(root, children_of, random, budget);
      const auto count = static_cast<double>(++estimate.bundles);
      const double deviation = nodes - estimate.nodes;
      estimate.nodes += deviation / count;
      squares += deviation * (nodes - estimate.nodes);
      if (count > 1) estimate.error = std::sqrt(squares / (count - 1) / count);
      estimate.cut_off = estimate.cut_off || nodes >= most_nodes;
      budget.report("probing", count / static_cast<double>(options.bundles));
    }
  } catch (const Stopped&) {
    return estimate;
  }
  return estimate;
}

constexpr Effort trial_effort = 50 * millisecond_effort;

Estimate estimate_backtracking(const Puzzle& puzzle, const EstimateOptions& options,
                               const Budget& budget) {
  const Stopwatch watch;
  const bool finished = make_backtracker(puzzle)->advance(trial_effort, budget).has_value();
  const double node_seconds = static_cast<double>(backtrack_node_effort) *
                              (finished ? 1e-9 : watch.seconds() / trial_effort);
  PartialTower tower(puzzle);
  const auto children_of = [&](const std::vector<Tower>& level) {
    std::vector<Tower> children;
    for (const Tower& node : level) {
      while (!tower.rotations().empty()) tower.pop();
      for (const Rotation rotation : node) tower.push(rotation);
      for (const Rotation rotation : tower.candidates()) {
        if (tower.fits(rotation)) children.emplace_back(node).push_back(rotation);
      }
    }
    return children;
  };
  Estimate estimate = probe_often(Tower{}, children_of, options, budget);
  estimate.seconds = estimate.nodes * node_seconds;
  return estimate;
}

Estimate estimate_graph(const Puzzle& puzzle, const EstimateOptions& options,
                        const Budget& budget) {
  const PairGraph graph(puzzle);
  const SelectionProblem problem(graph, hidden_bounds_for(graph, Goal::any), budget);
  PairExplorer trial(problem, Goal::any);
  trial.add(trial.root());
  const Stopwatch watch;
  std::vector<FactorPair> found;
  for (Effort spent = 0; spent < trial_effort && !trial.idle(); found.clear(), budget.check()) {
    spent += trial.step(found, budget);
  }
  const double node_seconds =
      watch.seconds() / static_cast<double>(std::max<std::uint64_t>(trial.nodes(), 1));

  PairExplorer explorer(problem, Goal::any);
  const auto children_of = [&](const std::vector<Node>& level) {
    return explorer.expand(level, budget).children;
  };
  Estimate estimate = probe_often(explorer.root(), children_of, options, budget);
  estimate.seconds = estimate.nodes * node_seconds;
  return estimate;
}

}  // namespace

Estimate estimate(const Puzzle& puzzle, const EstimateOptions& options, const Limits& limits) {
  if (options.engine != Engine::graph && options.engine != Engine::backtrack) {
    throw InputError(
        fmt::format("only the searches of graph and backtrack can be estimated, not {}",
                    name_of(options.engine)));
  }
  if (options.engine == Engine::graph) require_cubes(puzzle.shape(), "the graph engine");
  if (options.bundles < 2) throw InputError("an estimate needs at least 2 bundles of probes");
  try {
    const Budget budget(limits);
    return options.engine == Engine::graph ? estimate_graph(puzzle, options, budget)
                                           : estimate_backtracking(puzzle, options, budget);
  } catch (const Stopped&) {
    return {};
  }
}

}  // namespace insanity

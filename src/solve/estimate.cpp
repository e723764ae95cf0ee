#include <fmt/format.h>

#include <cmath>

#include "insanity/error.hpp"
#include "insanity/search.hpp"
#include "puzzle/pieces.hpp"
#include "search/walk/cut.hpp"
#include "solve/engines/backtracker.hpp"
#include "solve/engines/search_engine.hpp"
#include "support/names.hpp"
#include "support/random.hpp"

namespace insanity {
namespace {

Estimate probe_often(const std::function<double(Random&)>& probe_once,
                     const EstimateOptions& options, const Budget& budget) {
  Random random(options.seed);
  Estimate estimate;
  double squares = 0;
  try {
    // A tree that is cut off is hopeless, whatever more probes would say.
    while (estimate.bundles < (estimate.cut_off ? 2 : options.bundles)) {
      const double nodes = probe_once(random);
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
        children.emplace_back(node).push_back(rotation);
      }
    }
    return children;
  };
  Estimate estimate = probe_often(
      [&](Random& random) { return probe(Tower{}, children_of, random, budget); }, options, budget);
  estimate.seconds = estimate.nodes * node_seconds;
  return estimate;
}

Estimate estimate_walk(const Puzzle& puzzle, const EstimateOptions& options, const Budget& budget) {
  const Part whole = as_one_part(puzzle, options.engine);
  const auto space = choose_space(whole, Goal::any, budget);
  auto explorer = space->explore();
  explorer->add(explorer->root());
  const Stopwatch watch;
  std::vector<Selection> found;
  for (Effort spent = 0; spent < trial_effort && !explorer->idle(); found.clear(), budget.check())
    spent += explorer->step(found, budget);
  const double node_seconds =
      watch.seconds() / static_cast<double>(std::max<std::uint64_t>(explorer->nodes(), 1));
  explorer = space->explore();
  Estimate estimate = probe_often(
      [&](Random& random) { return probe(*explorer, explorer->root(), random, budget); }, options,
      budget);
  estimate.seconds = estimate.nodes * node_seconds;
  return estimate;
}

}  // namespace

Estimate estimate(const Puzzle& puzzle, const EstimateOptions& options, const Limits& limits) {
  if (options.engine == Engine::sat || options.engine == Engine::infer) {
    throw InputError(
        fmt::format("{}: only the searches of cover, graph and backtrack can be estimated",
                    mention("engine", name_of(options.engine))));
  }
  if (options.engine == Engine::graph) require_pair_graph(puzzle.shape(), "the graph engine");
  require_within("bundles", options.bundles, 2, 1'000'000'000);
  const bool walks = options.engine != Engine::backtrack;
  Estimate size;
  try {
    size = (walks ? estimate_walk : estimate_backtracking)(puzzle, options, Budget(limits));
  } catch (const Stopped&) {
    size = {};
  }
  size.engine = walks ? search_engine_for(puzzle.shape(), options.engine) : options.engine;
  return size;
}

}  // namespace insanity

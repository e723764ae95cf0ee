#include "insanity/solve.hpp"

#include <fmt/format.h>

#include "engines/auto_engine.hpp"
#include "engines/backtracker.hpp"
#include "engines/cross_check.hpp"
#include "engines/graph_engine.hpp"
#include "engines/lineups.hpp"
#include "engines/portfolio.hpp"
#include "engines/sat_engine.hpp"
#include "insanity/error.hpp"
#include "presolve/counting.hpp"
#include "presolve/reasons.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/verifier.hpp"
#include "support/names.hpp"

namespace insanity {
namespace {

void check_options(const Shape& shape, const SolveOptions& options) {
  if (options.engine == Engine::graph || options.engine == Engine::infer) {
    require_cubes(shape, fmt::format("the {} engine", name_of(options.engine)));
  }
  if (options.shard) require_cubes(shape, "--shard");
  if (options.encoding == Encoding::pairs) require_cubes(shape, "the pairs encoding");
  if (!options.solver.empty() && options.engine != Engine::sat && !options.cross_check) {
    throw InputError(
        fmt::format("--solver is for the sat engine, not for {}", name_of(options.engine)));
  }
  if (options.cross_check && options.engine == Engine::infer) {
    throw InputError("--cross-check compares sat with backtrack or graph, and not with infer");
  }
  if (!options.shard) return;
  if (options.cross_check ||
      (options.engine != Engine::automatic && options.engine != Engine::graph)) {
    throw InputError("--shard cuts the search of the graph engine, and goes with no other engine");
  }
  const auto [index, of] = *options.shard;
  if (index < 1 || index > of || of > max_shards) {
    throw InputError(
        fmt::format("--shard {}/{}: I/K needs 1 <= I <= K <= {}", index, of, max_shards));
  }
}

Result run_to_end(Decider& decider, const Budget& budget) {
  for (;; budget.check()) {
    if (auto result = decider.advance(unlimited_effort, budget)) return std::move(*result);
  }
}

Result run_engine(const Puzzle& puzzle, Engine engine, const SolveOptions& options,
                  const Budget& budget) {
  if (engine == Engine::automatic)
    return decide_in_slices(*make_auto_decider(puzzle, options.seed), budget);
  if (engine == Engine::backtrack) return run_to_end(*make_backtracker(puzzle), budget);
  if (engine == Engine::sat) {
    if (!options.solver.empty()) return run_external_sat(puzzle, options, budget);
    return run_to_end(
        *make_sat_decider(make_encoder(puzzle, options.encoding), options.seed, budget), budget);
  }
  const PairGraph graph(puzzle);
  if (engine == Engine::graph) {
    return run_to_end(*make_graph_decider(graph, options.seed, budget), budget);
  }
  Result result = decide_in_slices(*make_infer_lineup(graph, options.seed), budget);
  result.engine = Engine::infer;
  return result;
}

Result decide(const Puzzle& puzzle, Engine engine, const SolveOptions& options,
              const Budget& budget) {
  // The engines take "every color on every side" for granted when no color is spare.
  if (auto reason = too_few_colors(puzzle)) return unsolvable(engine, std::move(*reason));
  try {
    budget.check();
    Result result = run_engine(puzzle, engine, options, budget);
    const bool claimed = engine == Engine::sat && !options.solver.empty();
    if (result.status == Status::unsolvable && !claimed) {
      result.reason = simplest_reason(puzzle, std::move(result.reason), budget);
    }
    return result;
  } catch (const Stopped&) {
    return {.reason = budget.stop_reason(), .engine = engine};
  }
}

Result dispatch(const Puzzle& puzzle, const SolveOptions& options, const Budget& budget) {
  if (options.shard) return search_shard(puzzle, *options.shard, options.seed, budget);
  if (!options.cross_check) return decide(puzzle, options.engine, options, budget);
  const bool chosen = options.engine == Engine::backtrack || options.engine == Engine::graph;
  return cross_check(chosen ? options.engine : backtracker_for(puzzle), budget,
                     [&](Engine engine, const Budget& share) {
                       Result result = decide(puzzle, engine, options, share);
                       if (result.status == Status::solved) require_valid(puzzle, result.tower);
                       return result;
                     });
}

}  // namespace

Result solve(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits) {
  check_options(puzzle.shape(), options);
  const Stopwatch watch;
  Result result = dispatch(puzzle, options, Budget(limits));
  if (result.status == Status::solved) require_valid(puzzle, result.tower);
  result.seconds = watch.seconds();
  return result;
}

}  // namespace insanity

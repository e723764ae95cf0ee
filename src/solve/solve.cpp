#include "insanity/solve.hpp"

#include <fmt/format.h>

#include <new>
#include <system_error>

#include "insanity/error.hpp"
#include "puzzle/rules.hpp"
#include "puzzle/verifier.hpp"
#include "sat/backend.hpp"
#include "solve/auto_engine.hpp"
#include "solve/checkpoint.hpp"
#include "solve/engines/backtracker.hpp"
#include "solve/engines/methods.hpp"
#include "solve/engines/search_engine.hpp"
#include "solve/exchange/exchange.hpp"
#include "solve/portfolio.hpp"
#include "solve/schedules.hpp"
#include "solve/steps.hpp"
#include "support/names.hpp"
#include "support/stats.hpp"

namespace insanity {
namespace {

Finding run_engine(const Puzzle& puzzle, Engine engine, const SolveOptions& options,
                   const Budget& budget) {
  if (engine == Engine::automatic && options.checkpoint) {
    Checkpoint checkpoint(puzzle, options);
    return checkpoint.follow(
        *make_auto_decider(puzzle, options.seed, methods_named(options.without), &checkpoint),
        budget);
  }
  if (engine == Engine::automatic)
    return decide_in_slices(
        *make_auto_decider(puzzle, options.seed, methods_named(options.without)), budget);
  if (engine == Engine::backtrack) return decide_at_once(*make_backtracker(puzzle), budget);
  if (engine == Engine::sat) {
    return decide_at_once(
        *make_sat_decider(make_encoder(puzzle, options.encoding),
                          options.backend.value_or(sat::default_backend), options.seed, budget),
        budget);
  }
  if (engine != Engine::infer) return search_alone(puzzle, engine, options, budget);
  const PairGraph graph(puzzle);
  Finding finding = decide_in_slices(*make_infer_portfolio(graph, options.seed), budget);
  finding.engine = Engine::infer;
  return finding;
}

Result decide(const Puzzle& puzzle, Engine engine, const SolveOptions& options,
              const Budget& budget, std::vector<std::size_t>* refuted_part = nullptr) {
  // The engines take "every color on every side" for granted when no color is spare.
  if (puzzle.color_count() < puzzle.cube_count())
    return result_of(unsolvable(engine, {TooFewColors{}}), puzzle);
  if (auto clash = refute_by_rules(puzzle))
    return result_of(unsolvable(engine, std::move(*clash)), puzzle);
  try {
    budget.check();
    if (engine == Engine::sat && !options.solver.empty())
      return run_external_sat(puzzle, options, budget);
    Finding finding = run_engine(puzzle, engine, options, budget);
    if (finding.status == Status::unknown) {
      return {.reason = "the methods that are left found no tower, and gave up",
              .cause = Cause::gave_up};
    }
    if (refuted_part != nullptr) *refuted_part = finding.refutation.part;
    return explained(std::move(finding), puzzle, engine == Engine::automatic, budget);
  } catch (const Stopped&) {
    return budget.stopped(engine);
  }
}

Result dispatch(const Puzzle& puzzle, const SolveOptions& options, const Budget& budget,
                std::vector<std::size_t>& refuted_part) {
  if (options.shard) return search_shard(puzzle, *options.shard, options, budget);
  if (!options.cross_check) return decide(puzzle, options.engine, options, budget, &refuted_part);
  const bool chosen = options.engine != Engine::automatic && options.engine != Engine::sat;
  return cross_check(
      chosen ? options.engine : backtracker_for(puzzle), budget,
      [&](Engine engine, const Budget& share) { return decide(puzzle, engine, options, share); });
}

/// The methods that find a refutation fastest keep no record of it, so it is found again.
Result certified(Result result, const Puzzle& puzzle, std::vector<std::size_t> part,
                 std::ostream* proof, const Budget& budget) {
  try {
    if (auto tower = certify(puzzle, std::move(part), proof, budget)) {
      require_valid(puzzle, *tower);
      throw CheckError(
          fmt::format("the engines disagree: there is a tower, although {}", result.reason));
    }
  } catch (const Stopped&) {
    return budget.stopped(result.engine, " before the certificate was complete");
  }
  if (result.evidence == Evidence::claim)
    result.reason = describe({CompleteSearch{search_engine_for(puzzle.shape())}}, puzzle);
  result.evidence = Evidence::certificate;
  return result;
}

}  // namespace

Result solve(const Puzzle& puzzle, const SolveOptions& options, const Limits& limits) {
  check_options(puzzle.shape(), options);
  const Stopwatch watch;
  const Budget budget(limits);
  Result result{
      .reason = "memory or threads ran out", .engine = options.engine, .cause = Cause::memory};
  try {
    std::vector<std::size_t> refuted_part;
    Result found = dispatch(puzzle, options, budget, refuted_part);
    if (found.status == Status::unsolvable && (options.certify || options.proof != nullptr))
      found = certified(std::move(found), puzzle, std::move(refuted_part), options.proof, budget);
    result = std::move(found);
  } catch (const std::bad_alloc&) {
    if (!options.survive_exhaustion) throw;
  } catch (const std::system_error& error) {
    if (!options.survive_exhaustion || error.code() != std::errc::resource_unavailable_try_again)
      throw;
  }
  result.seconds = watch.seconds();
  budget.record({.peak_memory_mb = peak_memory_mb()});
  result.stats = budget.recorded();
  return result;
}

}  // namespace insanity

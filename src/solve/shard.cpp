#include "solve/steps.hpp"

#include <fmt/format.h>

#include "solve/checkpoint.hpp"
#include "solve/engines/search_engine.hpp"

namespace insanity {
namespace {

/// Sets `partition` as soon as the search is cut.
Finding search(const Puzzle& puzzle, Shard shard, const SolveOptions& options,
               std::uint64_t& partition, const Budget& budget) {
  const Engine engine = search_engine_for(puzzle.shape(), options.engine);
  if (!options.certify && options.proof == nullptr)
    return search_alone(puzzle, engine, options, budget, &partition);
  auto tower =
      certify_shard(puzzle, as_one_part(puzzle, engine), shard, options.proof, partition, budget);
  return tower ? solved(engine, std::move(*tower)) : exhausted_by(engine);
}

}  // namespace

Result search_shard(const Puzzle& puzzle, Shard shard, const SolveOptions& options,
                    const Budget& budget) {
  ShardReport report{.shard = shard, .puzzle_hash = puzzle_hash(puzzle)};
  Result result{.engine = search_engine_for(puzzle.shape(), options.engine), .cause = Cause::shard};
  std::uint64_t partition = 0;
  try {
    Finding finding = search(puzzle, shard, options, partition, budget);
    report.exhausted = finding.status == Status::unsolvable;
    if (report.exhausted) {
      result.reason = fmt::format("shard {} of {} holds no tower; 'merge' gives the whole verdict",
                                  shard.index, shard.of);
    } else {
      result = result_of(std::move(finding), puzzle);
    }
  } catch (const Stopped&) {
    result = budget.stopped(result.engine);
  }
  if (partition != 0) report.partition = fmt::format("{:016x}", partition);
  result.shard = std::move(report);
  return result;
}

}  // namespace insanity

#include "solve/shard.hpp"

#include <fmt/format.h>

#include "engines/graph_engine.hpp"
#include "puzzle/puzzle_hash.hpp"
#include "solve/portfolio.hpp"

namespace insanity {

Result search_shard(const Puzzle& puzzle, Shard shard, std::uint64_t seed, const Budget& budget) {
  ShardReport report{.shard = shard, .puzzle_hash = puzzle_hash(puzzle)};
  Result result{.engine = Engine::graph};
  try {
    const PairGraph graph(puzzle);
    GraphDecider decider(graph, seed, budget, shard);
    report.partition = fmt::format("{:016x}", decider.partition());
    Finding finding = decide_at_once(decider, budget);
    report.exhausted = finding.status == Status::unsolvable;
    if (report.exhausted) {
      result.reason = fmt::format("shard {} of {} holds no tower; 'merge' gives the whole verdict",
                                  shard.index, shard.of);
    } else {
      result = result_of(std::move(finding), puzzle);
    }
  } catch (const Stopped&) {
    result.reason = budget.stop_reason();
  }
  result.shard = std::move(report);
  return result;
}

}  // namespace insanity

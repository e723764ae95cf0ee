#include "engines/graph_engine.hpp"

#include <fmt/format.h>

#include "puzzle/puzzle_hash.hpp"
#include "search/pair_search.hpp"

namespace insanity {
namespace {

class GraphDecider : public Decider {
 public:
  GraphDecider(const PairGraph& graph, std::uint64_t seed, const Budget& budget, Shard shard = {})
      : graph_(graph), search_(graph, Goal::any, seed, budget, shard) {}

  std::optional<Result> advance(Effort effort, const Budget& budget) override {
    std::optional<Result> result;
    search_.advance(effort, budget, [&](const FactorPair& factors) {
      result = solved(Engine::graph, build_tower(graph_, factors));
      return true;
    });
    if (result || !search_.exhausted()) return result;
    return unsolvable(Engine::graph, "a complete search by the graph engine found no tower");
  }

  [[nodiscard]] std::uint64_t partition() const { return search_.partition(); }

 private:
  const PairGraph& graph_;
  PairSearch search_;
};

}  // namespace

std::unique_ptr<Decider> make_graph_decider(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget) {
  return std::make_unique<GraphDecider>(graph, seed, budget);
}

Result search_shard(const Puzzle& puzzle, Shard shard, std::uint64_t seed, const Budget& budget) {
  ShardReport report{.shard = shard, .puzzle_hash = puzzle_hash(puzzle)};
  Result result{.engine = Engine::graph};
  try {
    const PairGraph graph(puzzle);
    GraphDecider decider(graph, seed, budget, shard);
    report.partition = fmt::format("{:016x}", decider.partition());
    result = decider.advance(unlimited_effort, budget).value_or(result);
  } catch (const Stopped&) {
    result.reason = budget.stop_reason();
  }
  report.exhausted = result.status == Status::unsolvable;
  if (report.exhausted) {
    result.status = Status::unknown;
    result.reason = fmt::format("shard {} of {} holds no tower; 'merge' gives the whole verdict",
                                shard.index, shard.of);
  }
  result.shard = std::move(report);
  return result;
}

}  // namespace insanity

#pragma once

#include "engines/decider.hpp"
#include "search/pair_search.hpp"

namespace insanity {

/// Searches for two disjoint factors, on all threads. The graph must outlive it.
class GraphDecider : public Decider {
 public:
  /// With a shard, `unsolvable` is only about that part of the search.
  GraphDecider(const PairGraph& graph, std::uint64_t seed, const Budget& budget, Shard shard = {})
      : graph_(graph), search_(graph, Goal::any, seed, budget, shard) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override;
  [[nodiscard]] Outlook outlook() const override;

  [[nodiscard]] std::uint64_t partition() const { return search_.partition(); }

 private:
  const PairGraph& graph_;
  PairSearch search_;
  Effort spent_ = 0;
};

}  // namespace insanity

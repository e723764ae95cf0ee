#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "insanity/solve.hpp"
#include "search/pair_explorer.hpp"

namespace insanity {

/// Every shard makes all pieces of a cut, so more would take too long.
inline constexpr std::size_t most_pieces = 1 << 17;
std::size_t pieces_for_shards(std::size_t shards);

/// Splits the largest nodes until there are `pieces`, and lists them from the largest down.
std::vector<Node> cut_tree(std::vector<Node> nodes, std::size_t pieces, const Budget& budget,
                           const std::function<Expansion(const std::vector<Node>&)>& expand);

/// The search for factor pairs, cut into many subtrees: embarrassingly parallel search (Regin,
/// Rezgui and Malapert, CP 2013). Invariant: each leaf is under exactly one of them. Threads take
/// them in a random order, so the share that is taken estimates the share of the work that is done.
class PairSearch {
 public:
  /// Returns true to end the search. Called from any thread, one call at a time.
  using Visitor = std::function<bool(const FactorPair&)>;

  /// The graph must outlive the search. The seed changes only the order of the subtrees.
  PairSearch(const PairGraph& graph, Goal goal, std::uint64_t seed, const Budget& budget,
             Shard shard = {});
  PairSearch(const PairSearch&) = delete;
  PairSearch& operator=(const PairSearch&) = delete;
  ~PairSearch() = default;

  /// Goes on until each thread has spent `effort`, the visitor ends it, or it is exhausted.
  void advance(Effort effort, const Budget& budget, const Visitor& visit);

  [[nodiscard]] bool exhausted() const;

  /// Call this between turns. Once the search has gone far enough to pay for that, it estimates the
  /// size of the tree. If that is large, it later starts over with a better cut, and may then visit
  /// a factor pair again. A shard keeps its cut.
  void plan(const Budget& budget);
  /// By the subtrees that are finished, once they are enough to tell by, and before that by probes.
  [[nodiscard]] std::optional<double> share_done() const;

  /// Equal for the shards of one cut.
  [[nodiscard]] std::uint64_t partition() const { return partition_; }

 private:
  void probe_tree(const Budget& budget);
  void start_over(double nodes, const Budget& budget);
  bool work(PairExplorer& explorer, Effort effort, const Budget& budget, const Visitor& visit);

  Goal goal_;
  SelectionProblem problem_;
  std::vector<PairExplorer> explorers_;
  std::vector<Node> subtrees_;
  std::atomic<std::size_t> taken_ = 0;
  std::uint64_t partition_ = 0;
  std::uint64_t recorded_nodes_ = 0;
  /// The size of the tree, if it has been probed.
  double probed_nodes_ = 0;
  std::uint64_t seed_;
  bool may_start_over_;
  /// The share of the work that was done when it started over.
  double head_start_ = 0;
};

}  // namespace insanity

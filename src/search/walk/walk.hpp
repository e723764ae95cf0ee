#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include "search/space.hpp"

namespace insanity {

/// What a walk has left to do, in terms that mean the same to any other walk of those pieces.
/// Invariant: if the pieces (or the shard) have a tower, some tower lies in one of the regions.
struct Remainder {
  /// Each region, as the pieces in which it differs from the one before. Before the first, every
  /// piece has all rotations.
  std::vector<std::vector<Choice>> regions{};
  /// As `Walk::partition` gave it.
  std::uint64_t partition = 0;

  // These three bear only on the progress that is shown, and on how the time is spent.
  double done = 0;
  /// The first so many regions are scraps of subtrees that were begun.
  std::size_t scraps = 0;
  bool started_over = false;
};

/// Those who follow a walk: one tracer for its cut, and then a new one for each thread.
struct Witnesses {
  Tracer* of_cut = nullptr;
  std::function<Tracer&()> of_thread{};
};

/// Goes through a space on all threads. It cuts the tree into many subtrees: embarrassingly
/// parallel search (Regin, Rezgui and Malapert, CP 2013). Invariant: each leaf is under exactly one
/// of them. Threads take them in a random order, so the share that is taken estimates the share of
/// the work that is done.
class Walk {
 public:
  /// Is given each leaf, and returns true to end the search. Called from any thread, one call at a
  /// time.
  using Visitor = std::function<bool(const Selection&)>;

  /// The space must outlive the walk. The seed changes only the order of the subtrees. To go on
  /// where an `earlier` walk ended, the space's goal must be `Goal::resumed`.
  Walk(const Space& space, std::uint64_t seed, const Budget& budget, Shard shard = {},
       Witnesses witnesses = {}, const Remainder* earlier = nullptr);
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  ~Walk() = default;

  /// Goes on until each thread has spent `effort`, the visitor ends it, or it is exhausted.
  void advance(Effort effort, const Budget& budget, const Visitor& visit);

  [[nodiscard]] bool exhausted() const;

  /// Call this between turns, or after one was stopped. It lacks the leaves that were visited.
  [[nodiscard]] Remainder remainder() const;

  /// Call this between turns. Once the search has gone far enough to pay for that, it estimates the
  /// size of the tree. If that is large, it later starts over with a better cut, and may then visit
  /// a leaf again. A shard keeps its cut.
  void plan(const Budget& budget);

  /// By the subtrees that are finished, once they are enough to tell by, and before that by probes.
  [[nodiscard]] std::optional<double> share_done() const;

  /// Equal for the shards of one cut.
  [[nodiscard]] std::uint64_t partition() const { return partition_; }

 private:
  [[nodiscard]] std::optional<double> share_taken() const;
  [[nodiscard]] double share_walked() const;
  void resume(const Remainder& remainder, const Budget& budget);
  void start_over(const Budget& budget);
  bool feed(Explorer& explorer);
  bool work(Explorer& explorer, Effort effort, const Budget& budget, const Visitor& visit);

  const Space& space_;
  Space::Traits traits_;
  Witnesses witnesses_;
  std::vector<std::unique_ptr<Explorer>> explorers_;
  /// A node above all subtrees.
  Node root_;
  std::vector<Node> subtrees_;
  std::atomic<std::size_t> taken_ = 0;
  std::uint64_t partition_ = 0;
  std::uint64_t recorded_nodes_ = 0;
  /// The size of the tree, if it has been probed.
  double probed_nodes_ = 0;
  std::uint64_t seed_;
  bool may_start_over_;
  bool started_over_ = false;
  /// Of the `Remainder` from which it goes on.
  double done_before_ = 0;
  std::size_t scraps_ = 0;
};

}  // namespace insanity

#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "insanity/limits.hpp"
#include "insanity/solve.hpp"

// Tools for a long search: its size beforehand, and one verdict from its shards afterward.
namespace insanity {

struct EstimateOptions {
  /// `Engine::graph`, `cover` or `backtrack`. Left to itself, it is `graph` where that applies.
  Engine engine = Engine::automatic;
  /// How many bundles of 32 random probes to send down the tree, at least 2.
  std::size_t bundles = 200;
  std::uint64_t seed = 0;
};

struct Estimate {
  /// The nodes of the whole tree. A search that finds a tower stops sooner.
  double nodes = 0;
  /// The standard error of `nodes`. Rare large subtrees make it an underestimate, if anything.
  double error = 0;
  /// What that many nodes would take on one thread, at the speed of a short trial.
  double seconds = 0;
  /// Fewer than were asked for if a limit was reached. Under 2, the figures mean nothing.
  std::size_t bundles = 0;
  /// Whether probes were cut off at 1e100 nodes, so that the tree is larger still.
  bool cut_off = false;
  /// The engine whose search this is.
  Engine engine = Engine::automatic;
};

/// Predicts the size of a search by Knuth's random probes. Throws `InputError` for bad options.
[[nodiscard]] Estimate estimate(const Puzzle& puzzle, const EstimateOptions& options = {},
                                const Limits& limits = {});

/// Gathers the JSON results of the shards of one search. The puzzle must outlive it.
class ShardMerger {
 public:
  /// With `shards` above 0, it takes only the results of a search in just so many.
  explicit ShardMerger(const Puzzle& puzzle, std::size_t shards = 0);

  /// Throws `InputError`, which names `source`, unless the text is a shard's result for this
  /// puzzle, from the same partition as those before it, and any tower in it is valid.
  void add(std::istream& json, const std::string& source);

  /// `solved` if any shard has a tower, `unsolvable` if all are exhausted, and otherwise `unknown`.
  [[nodiscard]] Result result() const;

  /// The shards, from 1, that are absent or unfinished.
  [[nodiscard]] std::vector<std::size_t> missing() const;

 private:
  const Puzzle* puzzle_;
  std::string puzzle_hash_;
  std::string partition_;
  std::vector<bool> finished_;
  Tower tower_;
  double seconds_ = 0;
  Engine engine_;
};

}  // namespace insanity

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "search/degree_bounds.hpp"
#include "search/tracer.hpp"
#include "support/budget.hpp"
#include "support/effort.hpp"

namespace insanity {

struct Decision {
  EdgeId edge;
  /// Otherwise the edge is barred.
  bool select;
};

/// A node of a search tree, and so the subtree under it. It means something only to explorers of
/// the kind and the bounds that made it.
struct Node {
  /// The lane explorer keeps a node's whole state, and the others the way to it.
  std::vector<std::int16_t> state{};
  std::vector<Decision> path{};
  /// Higher for a subtree that is likely to be larger.
  std::int32_t size_hint = 0;
  /// In the lower part of a `PairExplorer`'s tree, the edges that the upper part chose to hide.
  std::shared_ptr<const Selection> hidden{};
  /// What a `Tracer` calls it.
  Tracer::NodeId trace = 0;
};

struct Expansion {
  std::vector<Node> children{};
  /// The given nodes that may hold selections, but cannot be split.
  std::vector<Node> leaves{};
};

/// Walks a binary tree whose leaves are exactly the selections that meet some bounds.
/// An explorer belongs to one thread, but explorers of one tree can take each other's nodes.
class Explorer {
 public:
  virtual ~Explorer() = default;

  [[nodiscard]] virtual Node root() = 0;

  /// One level down from each of `nodes`. Only for an idle explorer.
  [[nodiscard]] virtual Expansion expand(const std::vector<Node>& nodes, const Budget& budget) = 0;

  /// Whether it has room for another subtree.
  [[nodiscard]] virtual bool hungry() const = 0;
  /// Whether it has finished all of its subtrees.
  [[nodiscard]] virtual bool idle() const = 0;
  virtual void add(const Node& subtree) = 0;

  /// Walks on for about a millisecond or less, and appends the selections that it finds.
  virtual Effort step(std::vector<Selection>& found, const Budget& budget) = 0;

  /// The nodes visited by `step` and `expand` so far.
  [[nodiscard]] virtual std::uint64_t nodes() const = 0;

  /// From here on, it tells the tracer of each node. The parity explorer cannot.
  void report_to(Tracer& tracer) { tracer_ = &tracer; }

 protected:
  Tracer* tracer_ = nullptr;  // NOLINT(readability-identifier-naming)
};

/// Depth first, with forced moves alone. It starts at once, and needs only linear memory.
std::unique_ptr<Explorer> make_plain_explorer(const PairGraph& graph, DegreeBounds bounds);

/// The same, but it also prunes each node by `Weights`, starting from these.
std::unique_ptr<Explorer> make_weighing_explorer(const PairGraph& graph, DegreeBounds bounds,
                                                 std::vector<float> weights);

}  // namespace insanity

#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "search/tracer.hpp"
#include "support/budget.hpp"

namespace insanity {

/// What a leaf has chosen for each piece, as a small number.
using Selection = std::vector<std::uint8_t>;

/// What a subtree leaves to each piece, with a bit for each of those small numbers. For the
/// explorer of a `Space`, they are the piece's rotations.
using Region = std::vector<std::uint32_t>;

struct Decision {
  OptionId option;
  /// Otherwise the option is barred.
  bool select;
};

/// A node of a search tree, and so the subtree under it. It means something only to explorers of
/// the kind and the problem that made it.
struct Node {
  /// Explorers that work in lanes keep a node's whole state, and the others the way to it.
  std::vector<std::int16_t> state{};
  std::vector<Decision> path{};
  /// Higher for a subtree that is likely to be larger.
  std::int32_t size_hint = 0;
  /// In the lower part of a tree of two stages, the leaf of the upper part that it hangs from.
  std::shared_ptr<const Selection> upper{};
  /// What a `Tracer` calls it.
  Tracer::NodeId trace = 0;
};

struct Expansion {
  std::vector<Node> children{};
  /// The given nodes that may hold selections, but cannot be split.
  std::vector<Node> leaves{};
};

/// Goes through a binary tree whose leaves are exactly the selections that solve some problem.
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

  /// Goes on for about a millisecond or less, and appends the selections that it finds.
  virtual Effort step(std::vector<Selection>& found, const Budget& budget) = 0;

  /// Subtrees that hold every selection which it has yet to find, even after a step was stopped.
  [[nodiscard]] virtual std::vector<Node> unfinished() const = 0;
  /// These translate between nodes and regions, which outlive any one tree. Either may give more
  /// than it is given, but never less. A region must lie within the root's, and leave each piece
  /// something.
  [[nodiscard]] virtual Region region_of(const Node& node) const = 0;
  [[nodiscard]] virtual Node node_around(const Region& region) const = 0;

  /// The nodes visited by `step` and `expand` so far.
  [[nodiscard]] virtual std::uint64_t nodes() const = 0;

  /// From here on, it tells the tracer of each node, or with null nobody.
  virtual void report_to(Tracer* tracer) { tracer_ = tracer; }
  [[nodiscard]] Tracer* tracer() const { return tracer_; }

  /// With a tracer, the nodes of the selections that were found since the last call.
  std::vector<Tracer::NodeId> take_reached() { return std::exchange(reached_, {}); }

 protected:
  std::array<Tracer::NodeId, 2> trace_split(Tracer::NodeId node, OptionId option) {
    return tracer_ != nullptr ? tracer_->split(node, option) : std::array<Tracer::NodeId, 2>{};
  }
  void trace_refutation(Tracer::NodeId node) {
    if (tracer_ != nullptr) tracer_->refute(node);
  }
  void trace_selection(Tracer::NodeId node) {
    if (tracer_ != nullptr) reached_.push_back(node);
  }

 private:
  Tracer* tracer_ = nullptr;
  std::vector<Tracer::NodeId> reached_;
};

}  // namespace insanity

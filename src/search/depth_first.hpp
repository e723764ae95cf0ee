#pragma once

#include <optional>

#include "search/explorer.hpp"

namespace insanity {

/// These translate between a path from the region `root` and the region where it ends. An option's
/// number is `stride` times its piece, plus its bit.
Region region_after(Region root, std::span<const Decision> path, OptionId stride);
std::vector<Decision> path_between(const Region& root, const Region& region, OptionId stride);

/// An explorer that holds one node at a time, and takes its decisions back to get to the next. It
/// starts at once and needs only linear memory, so it serves puzzles of any size.
class DepthFirst : public Explorer {
 public:
  Node root() final { return {}; }
  Expansion expand(const std::vector<Node>& nodes, const Budget& budget) final;
  [[nodiscard]] bool hungry() const final { return !busy_; }
  [[nodiscard]] bool idle() const final { return !busy_; }
  void add(const Node& subtree) final;
  Effort step(std::vector<Selection>& found, const Budget& budget) final;
  [[nodiscard]] std::uint64_t nodes() const final { return nodes_; }
  [[nodiscard]] std::vector<Node> unfinished() const final;
  [[nodiscard]] Region region_of(const Node& node) const final {
    return region_after(root_, node.path, stride_);
  }
  [[nodiscard]] Node node_around(const Region& region) const final {
    return {.path = path_between(root_, region, stride_)};
  }

 protected:
  DepthFirst(Region root, OptionId stride) : root_(std::move(root)), stride_(stride) {}

  /// Takes all decisions back. Returns false if the root itself is refuted.
  virtual bool restart() = 0;
  virtual void decide(Decision decision) = 0;
  /// These put the state on a stack, and go back to the one on top.
  virtual void save() = 0;
  virtual void restore() = 0;

  /// Prunes, and gives the option to branch on. A consistent state without one is a selection.
  virtual std::optional<OptionId> examine(Tracer::NodeId node, const Budget& budget) = 0;
  [[nodiscard]] virtual bool consistent() const = 0;
  [[nodiscard]] virtual Selection selection() const = 0;

  /// All that it has spent.
  [[nodiscard]] virtual Effort effort() const = 0;

 private:
  bool go_to(const Node& node);
  std::optional<OptionId> choose(const Budget& budget);
  void visit(std::vector<Selection>& found, const Budget& budget);

  Region root_;
  OptionId stride_;
  bool busy_ = false;
  Tracer::NodeId trace_ = 0;
  std::vector<Decision> path_;
  /// The places in the path whose option is yet to be barred, and the tracer's names for that.
  std::vector<std::pair<std::size_t, Tracer::NodeId>> branches_;
  std::uint64_t nodes_ = 0;
  Effort charged_ = 0;
};

}  // namespace insanity

#pragma once

#include <deque>
#include <functional>

#include "prove/subject.hpp"

namespace insanity::proof {

/// The steps of a search tree. They come in any order, since the lanes take many nodes at once.
struct Tree {
  struct Record {
    /// Its own steps in `script`.
    std::size_t begin = 0, end = 0;
    /// A split's first child, which the second follows; otherwise 0.
    std::uint32_t child = 0;
    Choice choice{};
  };

  Script script;
  std::vector<Record> records{1};
  /// How many of them are not yet split or refuted.
  std::size_t open = 1;
  /// The case that it refutes, as a node of the cut.
  std::size_t node = 0;

  /// Appends all steps, depth first.
  void write(Script& out) const;
};

/// Keeps the trees that one explorer is working on.
class Recorder : public Tracer {
 public:
  /// Is given each tree once it is refuted. The subject and the budget must outlive this.
  using Receiver = std::function<void(const Tree&)>;
  Recorder(const Subject& subject, std::size_t colors, const Budget& budget, Receiver receive)
      : subject_(subject), budget_(budget), receive_(std::move(receive)), weights_(colors) {}

  /// Starts a tree, and gives its root.
  NodeId begin(std::size_t node);
  /// A tree stays until the next one begins after it is refuted.
  [[nodiscard]] const Tree& tree_of(NodeId node) const { return trees_[node >> 32]; }
  static std::uint32_t record_of(NodeId node) { return static_cast<std::uint32_t>(node); }
  [[nodiscard]] const std::optional<Tower>& tower() const { return tower_; }

  void weigh(NodeId node, std::span<const std::int64_t> weights) override;
  std::array<NodeId, 2> split(NodeId node, EdgeId edge) override;
  void refute(NodeId node) override;
  void reach(NodeId node, const Selection& selection) override;

 private:
  void record(NodeId node, const std::invocable<Script&> auto& write);
  void settle(NodeId node);

  const Subject& subject_;
  const Budget& budget_;
  Receiver receive_;
  std::deque<Tree> trees_;
  std::vector<std::int64_t> weights_;
  std::optional<Tower> tower_;
};

}  // namespace insanity::proof

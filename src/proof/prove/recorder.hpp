#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "proof/prove/script.hpp"
#include "search/presolve/presolve.hpp"

namespace insanity::proof {

/// A part of a puzzle that is to be refuted, and its space.
struct Subject {
  const Part& part;
  const Space& space;
};

/// Weights for the items of a part in some view, as weights for those of its puzzle.
std::vector<std::int64_t> weights_in(const Puzzle& puzzle, const Part& part,
                                     std::span<const std::int64_t> weights);

/// The steps of a search tree. They come in any order, since the lanes take many nodes at once.
struct Tree {
  struct Record {
    /// Its own steps in `script`.
    std::size_t begin = 0, end = 0;
    /// A split's first child, which the second follows; otherwise 0.
    std::uint32_t child = 0;
    Choice choice{};
    bool refuted = false;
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
  /// Is given each tree once it is refuted. The puzzle and the subject must outlive this.
  using Receiver = std::function<void(const Tree&)>;
  Recorder(const Puzzle& puzzle, const Subject& subject, Receiver receive)
      : puzzle_(puzzle), subject_(subject), receive_(std::move(receive)) {}

  /// The first tree, which stays until another one begins after it is refuted.
  [[nodiscard]] const Tree& first_tree() const { return trees_.front(); }

  NodeId begin(NodeId node) override;
  void view(NodeId node, std::size_t groups) override;
  void weigh(NodeId node, std::span<const std::int64_t> weights) override;
  void sum_parity(NodeId node, std::span<const Color> colors) override;
  std::array<NodeId, 2> split(NodeId node, OptionId option) override;
  void refute(NodeId node) override;

 private:
  static std::uint32_t record_of(NodeId node) { return static_cast<std::uint32_t>(node); }
  void record(NodeId node, const std::invocable<Script&> auto& write);
  Choice choice_of(OptionId option);

  const Puzzle& puzzle_;
  const Subject& subject_;
  Receiver receive_;
  std::deque<Tree> trees_;
  std::unordered_map<OptionId, Choice> choices_;
};

}  // namespace insanity::proof

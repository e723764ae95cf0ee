#include <bit>

#include "prove/subject.hpp"
#include "puzzle/side_occupancy.hpp"

namespace insanity::proof {
namespace {

/// A decision's `edge` is a prism's index times this, plus a rotation.
constexpr EdgeId stride = 32;

/// Backtracking with forward checking, on the prism with the fewest rotations left (Haralick and
/// Elliott, 1980). Its selections are towers.
class PrismExplorer : public Explorer {
 public:
  explicit PrismExplorer(const Puzzle& prisms)
      : sides_(prisms), tower_(prisms.cube_count(), unplaced) {
    for (std::size_t prism = 0; prism < tower_.size(); ++prism)
      allowed_.push_back(distinct_rotations(prisms, prism));
  }

  Node root() override { return {}; }

  Expansion expand(const std::vector<Node>& nodes, const Budget& /*budget*/) override {
    Expansion expansion;
    for (const Node& node : nodes) {
      go_to(node);
      const auto [edge, choices] = choose();
      if (choices == 0) tracer_->refute(node.trace);
      if (!edge) expansion.leaves.push_back(node);
      if (!edge || choices == 0) continue;
      const auto traces = tracer_->split(node.trace, *edge);
      for (const bool select : {true, false}) {
        Node& child = expansion.children.emplace_back(node);
        child.path.push_back({.edge = *edge, .select = select});
        child.size_hint -= select ? 1 : 0;
        child.trace = traces[select ? 0 : 1];
      }
    }
    return expansion;
  }

  [[nodiscard]] bool hungry() const override { return !busy_; }
  [[nodiscard]] bool idle() const override { return !busy_; }
  void add(const Node& subtree) override {
    go_to(subtree);
    trace_ = subtree.trace;
    busy_ = true;
  }

  Effort step(std::vector<Selection>& /*found*/, const Budget& /*budget*/) override {
    constexpr Effort prism_effort = 10;
    ++nodes_;
    const auto [edge, choices] = choose();
    if (edge && choices > 0) {
      const auto traces = tracer_->split(trace_, *edge);
      waiting_.push_back({path_.size(), *edge, traces[1]});
      trace_ = traces[0];
      decide({.edge = *edge, .select = true});
    } else {
      edge ? tracer_->refute(trace_) : tracer_->reach(trace_, tower_);
      backtrack();
    }
    return prism_effort * static_cast<Effort>(tower_.size());
  }

  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

 private:
  static constexpr Rotation unplaced = 255;

  struct SecondBranch {
    std::size_t depth;
    EdgeId edge;
    Tracer::NodeId trace;
  };

  /// A rotation of the tightest prism, and how many it has; no rotation if all prisms are placed.
  [[nodiscard]] std::pair<std::optional<EdgeId>, int> choose() const {
    std::optional<EdgeId> best;
    int fewest = stride;
    for (EdgeId prism = 0; prism < tower_.size() && fewest > 0; ++prism) {
      if (tower_[prism] != unplaced) continue;
      const RotationSet fitting = allowed_[prism] & sides_.fitting(prism);
      if (std::popcount(fitting) >= fewest) continue;
      fewest = std::popcount(fitting);
      best = (prism * stride) + (std::countr_zero(fitting) % stride);
    }
    return {best, fewest};
  }

  /// Makes a decision, or takes it back.
  void toggle(Decision decision) {
    const std::size_t prism = decision.edge / stride;
    const auto rotation = static_cast<Rotation>(decision.edge % stride);
    if (decision.select) {
      sides_.toggle(prism, rotation);
      tower_[prism] = tower_[prism] == unplaced ? rotation : unplaced;
    } else {
      allowed_[prism] ^= RotationSet{1} << rotation;
    }
  }

  void decide(Decision decision) { toggle(path_.emplace_back(decision)); }

  void undo(std::size_t depth) {
    for (; path_.size() > depth; path_.pop_back()) toggle(path_.back());
  }

  void go_to(const Node& node) {
    undo(0);
    for (const Decision decision : node.path) decide(decision);
  }

  void backtrack() {
    busy_ = !waiting_.empty();
    if (!busy_) return;
    undo(waiting_.back().depth);
    decide({.edge = waiting_.back().edge, .select = false});
    trace_ = waiting_.back().trace;
    waiting_.pop_back();
  }

  SideOccupancy sides_;
  std::vector<RotationSet> allowed_;
  Tower tower_;
  std::vector<Decision> path_;
  std::vector<SecondBranch> waiting_;
  Tracer::NodeId trace_ = 0;
  bool busy_ = false;
  std::uint64_t nodes_ = 0;
};

class PrismSubject : public Subject {
 public:
  explicit PrismSubject(const Part& part)
      : indexes_(part.cubes), prisms_(std::get<Puzzle>(part.pieces)) {}

  [[nodiscard]] std::unique_ptr<Explorer> explore() const override {
    return std::make_unique<PrismExplorer>(prisms_);
  }
  /// Up to a dozen prisms, the whole search is shorter than a cut.
  [[nodiscard]] std::size_t case_count() const override { return indexes_.size() <= 12 ? 1 : 4096; }
  [[nodiscard]] Choice choice_of(EdgeId edge) const override {
    return {indexes_[edge / stride],
            lookalikes(prisms_, edge / stride, static_cast<Rotation>(edge % stride))};
  }
  [[nodiscard]] std::span<const Color> colors() const override { return {}; }
  std::optional<Tower> finish(const Selection& selection, Script& /*script*/,
                              const Budget& /*budget*/) const override {
    return selection;
  }

 private:
  std::span<const std::size_t> indexes_;
  const Puzzle& prisms_;
};

}  // namespace

std::unique_ptr<Subject> make_prism_subject(const Part& part, Script& root) {
  root.view(std::get<Puzzle>(part.pieces).shape().side_count());
  return std::make_unique<PrismSubject>(part);
}

}  // namespace insanity::proof

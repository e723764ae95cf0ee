#include "search/lanes/lane_explorer.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "support/invariant.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

using lanes::lane_count;

/// For each item of each option, in a call of the kernel, and in each of its rounds.
constexpr Effort pass_effort = 30;
constexpr Effort round_effort = 2;
/// For each pair of cubes, at the sizes where it matters.
constexpr Effort inversion_effort = 3;

/// Takes the top 32 nodes of a stack at a time, and puts their children back.
class LaneExplorer : public Explorer {
 public:
  LaneExplorer(LaneProblem problem, lanes::Kernel kernel)
      : problem_(std::move(problem)),
        choices_(problem_.laid_out.choices),
        batch_(problem_.laid_out),
        kernel_(kernel),
        weights_(problem_.traced_items),
        rounds_(std::clamp(static_cast<unsigned>(problem_.pieces.size() / tuning::pieces_per_round),
                           4U, tuning::most_rounds)) {}

  Node root() override { return node_around(problem_.root); }

  /// With even shares, and no weights.
  [[nodiscard]] Node node_around(const Region& region) const override {
    Node node{.state = std::vector<std::int16_t>(batch_.state.size())};
    for (std::size_t option = 0; option < problem_.laid_out.options(); ++option) {
      const std::uint32_t left = region[problem_.pieces[option / choices_]];
      if (((left >> (option % choices_)) & 1) != 0)
        node.state[option] =
            static_cast<std::int16_t>((lanes::share_mask / std::popcount(left)) | 1);
    }
    return node;
  }

  [[nodiscard]] Region region_of(const Node& node) const override {
    Region region = problem_.root;
    for (std::size_t option = 0; const std::uint32_t piece : problem_.pieces) {
      region[piece] = 0;
      for (std::size_t choice = 0; choice < choices_; ++choice)
        region[piece] |= (node.state[option++] & 1U) << choice;
    }
    return region;
  }

  Expansion expand(const std::vector<Node>& nodes, const Budget& /*budget*/) override {
    Expansion expansion;
    for (std::size_t first = 0; first < nodes.size(); first += lane_count) {
      const auto given =
          std::span(nodes).subspan(first, std::min(lane_count, nodes.size() - first));
      examined_.assign(given.begin(), given.end());
      examine();
      for (std::size_t lane = 0; lane < given.size(); ++lane) {
        if (is_leaf(lane)) {
          expansion.leaves.push_back(given[lane]);
        } else {
          split(lane, expansion.children, expansion.children);
        }
      }
    }
    return expansion;
  }

  [[nodiscard]] bool hungry() const override { return stack_.size() < lane_count; }
  [[nodiscard]] bool idle() const override { return stack_.empty(); }
  void add(const Node& subtree) override { stack_.push_back(subtree); }

  Effort step(std::vector<Selection>& found, const Budget& /*budget*/) override {
    const auto top =
        stack_.end() - static_cast<std::ptrdiff_t>(std::min(lane_count, stack_.size()));
    examined_.assign(std::move_iterator(top), std::move_iterator(stack_.end()));
    stack_.erase(top, stack_.end());
    examine();
    // The children that select go on top, so that the lanes dive.
    std::vector<Node> selected;
    for (std::size_t lane = 0; lane < examined_.size(); ++lane) {
      if (is_leaf(lane)) {
        trace_weights(lane);
        found.push_back(selection_at(examined_[lane]));
        trace_selection(examined_[lane].trace);
      } else {
        split(lane, selected, stack_);
      }
    }
    std::ranges::move(selected, std::back_inserter(stack_));
    const auto pieces = static_cast<Effort>(problem_.pieces.size());
    return (static_cast<Effort>(problem_.laid_out.items.size() + 1) *
            (pass_effort + (round_effort * rounds_))) +
           (std::exchange(batch_.inversions, 0) * pieces * pieces * inversion_effort);
  }

  [[nodiscard]] std::vector<Node> unfinished() const override {
    return {stack_.rbegin(), stack_.rend()};
  }
  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

  std::optional<OptionId> first_branch() {
    examined_ = {root()};
    examine();
    return is_refuted(0) || is_leaf(0) ? std::nullopt : std::optional(id_of_branch(0));
  }

 private:
  [[nodiscard]] bool is_refuted(std::size_t lane) const { return batch_.refuted.lane[lane] != 0; }
  [[nodiscard]] bool is_leaf(std::size_t lane) const {
    return !is_refuted(lane) && batch_.branch.lane[lane] == -1;
  }
  [[nodiscard]] OptionId id_of_branch(std::size_t lane) const {
    const std::size_t branch = batch_.branch.lane[lane];
    return static_cast<OptionId>((problem_.ids_per_piece * problem_.pieces[branch / choices_]) +
                                 (branch % choices_));
  }

  /// Leaves what the kernel has made of each node in its place.
  void examine() {
    std::vector<std::int16_t*> states(examined_.size());
    std::ranges::transform(examined_, states.begin(), [](Node& node) { return node.state.data(); });
    batch_.load(states);
    batch_.coarse = tracer() != nullptr;
    kernel_(problem_.laid_out, batch_,
            batch_.coarse ? tuning::traced_rounds_factor * rounds_ : rounds_);
    batch_.save(states);
    nodes_ += states.size();
  }

  void trace_weights(std::size_t lane) {
    if (tracer() == nullptr || batch_.weighed.lane[lane] == 0) return;
    // The checker bounds what shows from below. The weights of `graph` are for what is hidden.
    const std::int64_t sign = problem_.laid_out.is_graph() ? 1 : -1;
    for (std::size_t at = problem_.laid_out.options(); const std::uint32_t item : problem_.items)
      weights_[item] = sign * (examined_[lane].state[at++] >> lanes::coarse_bits);
    tracer()->weigh(examined_[lane].trace, weights_);
  }

  /// Uses up a node that is no leaf, and appends its children if it has any.
  void split(std::size_t lane, std::vector<Node>& selected, std::vector<Node>& barred) {
    trace_weights(lane);
    Node& node = examined_[lane];
    if (is_refuted(lane)) {
      trace_refutation(node.trace);
      return;
    }
    const auto traces = trace_split(node.trace, id_of_branch(lane));
    const std::size_t branch = batch_.branch.lane[lane];
    const int doubt = batch_.doubt.lane[lane];
    Node& with = selected.emplace_back(
        Node{.state = node.state, .size_hint = doubt - 64, .trace = traces[0]});
    const std::size_t first = branch - (branch % choices_);
    for (std::size_t other = first; other < first + choices_; ++other) {
      if (other != branch) with.state[other] &= ~1;
    }
    node.state[branch] &= ~1;
    barred.push_back({.state = std::move(node.state), .size_hint = doubt - 32, .trace = traces[1]});
  }

  [[nodiscard]] Selection selection_at(const Node& leaf) const {
    Selection selection;
    for (const std::uint32_t left : region_of(leaf)) {
      ensure(std::has_single_bit(left), "a leaf has no open piece");
      selection.push_back(static_cast<std::uint8_t>(std::countr_zero(left)));
    }
    return selection;
  }

  LaneProblem problem_;
  std::size_t choices_;
  lanes::Batch batch_;
  lanes::Kernel kernel_;
  /// For the tracer.
  std::vector<std::int64_t> weights_;
  unsigned rounds_;
  std::vector<Node> stack_, examined_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> make_lane_explorer(LaneProblem problem, lanes::Kernel kernel) {
  return std::make_unique<LaneExplorer>(std::move(problem), kernel);
}

std::optional<OptionId> first_branch(LaneProblem problem) {
  return LaneExplorer(std::move(problem), lanes::kernels().front()).first_branch();
}

}  // namespace insanity

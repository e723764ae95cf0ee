#include "search/lanes/lane_explorer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "search/bounds/plain_explorer.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

using lanes::cubes_per_word;
using lanes::decided;
using lanes::lane_count;
using lanes::shift_of;
using State = std::span<std::int16_t>;

unsigned rounds_for(std::size_t cubes) {
  return static_cast<unsigned>(std::clamp<std::size_t>(cubes / tuning::cubes_per_round, 4, 64));
}

/// For each cube, in one call of the kernel.
constexpr Effort pass_effort = 160;
constexpr Effort round_effort = 28;

/// Each lane dives into one child, and leaves the other on a stack that all lanes draw from.
class LaneExplorer : public Explorer {
 public:
  LaneExplorer(lanes::Problem problem, const DegreeBounds& bounds, lanes::Kernel kernel)
      : problem_(std::move(problem)),
        batch_(problem_),
        kernel_(kernel),
        allowed_(bounds.allowed),
        weights_(bounds.ranges.size()),
        rounds_(rounds_for(problem_.cubes.size())) {}

  Node root() override { return node_around({allowed_.begin(), allowed_.end()}); }

  Expansion expand(const std::vector<Node>& nodes, const Budget& /*budget*/) override {
    Expansion expansion;
    for (std::size_t first = 0; first < nodes.size(); first += lane_count) {
      const std::size_t count = std::min(lane_count, nodes.size() - first);
      for (std::size_t lane = 0; lane < count; ++lane) batch_.load(lane, nodes[first + lane].state);
      examine();
      nodes_ += count;
      for (std::size_t lane = 0; lane < count; ++lane) {
        if (batch_.refuted.lane[lane] == 0 && is_leaf(lane)) {
          expansion.leaves.push_back(nodes[first + lane]);
          continue;
        }
        const auto traces = trace(lane, nodes[first + lane].trace);
        if (batch_.refuted.lane[lane] != 0) continue;
        for (const bool select : {true, false}) {
          Node child{.state = std::vector<std::int16_t>(node_size()),
                     .size_hint = size_hint(lane) - (select ? 3 : 1),
                     .trace = traces[select ? 0 : 1]};
          save_child(lane, select, child.state);
          expansion.children.push_back(std::move(child));
        }
      }
    }
    return expansion;
  }

  [[nodiscard]] bool hungry() const override {
    return stacked_ + static_cast<std::size_t>(std::popcount(busy_)) < lane_count;
  }
  [[nodiscard]] bool idle() const override { return stacked_ == 0 && busy_ == 0; }
  void add(const Node& subtree) override {
    std::ranges::copy(subtree.state, push(subtree.trace).begin());
  }

  Effort step(std::vector<Selection>& found, const Budget& /*budget*/) override {
    for (std::uint32_t free = ~busy_; free != 0 && stacked_ > 0; free &= free - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(free));
      batch_.load(lane, State(stack_).subspan(--stacked_ * node_size(), node_size()));
      traces_[lane] = stacked_traces_[stacked_];
      busy_ |= 1U << lane;
    }
    examine();
    for (std::uint32_t todo = busy_; todo != 0; todo &= todo - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(todo));
      ++nodes_;
      const auto traces = trace(lane, traces_[lane]);
      if (batch_.refuted.lane[lane] != 0) {
        busy_ &= ~(1U << lane);
      } else if (is_leaf(lane)) {
        found.push_back(selection_of(edges_left(lane)));
        trace_selection(traces_[lane]);
        busy_ &= ~(1U << lane);
      } else {
        save_child(lane, false, push(traces[1]));
        traces_[lane] = traces[0];
        std::int16_t& word = batch_.state[branch(lane) / 4 / cubes_per_word].lane[lane];
        word = decided(word, branch(lane), true);
      }
    }
    return static_cast<Effort>(problem_.cubes.size() + 1) *
           (pass_effort + (round_effort * rounds_));
  }

  [[nodiscard]] std::vector<Node> unfinished() const override {
    std::vector<Node> nodes;
    for (std::uint32_t todo = busy_; todo != 0; todo &= todo - 1) {
      nodes.emplace_back().state.resize(node_size());
      batch_.save(std::countr_zero(todo), nodes.back().state);
    }
    for (std::size_t at = stacked_; at-- > 0;) {
      const auto state = std::span(stack_).subspan(at * node_size(), node_size());
      nodes.push_back({.state = {state.begin(), state.end()}});
    }
    return nodes;
  }

  [[nodiscard]] Region region_of(const Node& node) const override {
    Region region(allowed_.begin(), allowed_.end());
    for (std::size_t cube = 0; cube < problem_.cubes.size(); ++cube)
      region[problem_.origins[cube]] &= node.state[cube / cubes_per_word] >> shift_of(cube);
    return region;
  }

  [[nodiscard]] Node node_around(const Region& region) const override {
    Node node{.state = std::vector<std::int16_t>(node_size())};
    for (std::size_t cube = 0; cube < problem_.cubes.size(); ++cube) {
      std::int16_t& word = node.state[cube / cubes_per_word];
      word = static_cast<std::int16_t>(word | (region[problem_.origins[cube]] << shift_of(cube)));
    }
    return node;
  }

  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

 private:
  [[nodiscard]] std::size_t node_size() const { return batch_.state.size(); }
  [[nodiscard]] bool is_leaf(std::size_t lane) const { return batch_.branch.lane[lane] == -1; }
  [[nodiscard]] std::uint16_t branch(std::size_t lane) const {
    return static_cast<std::uint16_t>(batch_.branch.lane[lane]);
  }

  /// The number of edges left.
  [[nodiscard]] std::int32_t size_hint(std::size_t lane) const {
    std::int32_t edges = 0;
    for (std::size_t row = 0; row < batch_.bitset_rows; ++row) {
      edges += std::popcount(static_cast<std::uint16_t>(batch_.state[row].lane[lane]));
    }
    return edges;
  }

  void examine() {
    batch_.coarse = tracer() != nullptr;
    kernel_(problem_, batch_,
            tracer() != nullptr ? tuning::traced_rounds_factor * rounds_ : rounds_);
  }

  /// Reports the lane's weights, and its refutation or its branch, whose children it gives.
  std::array<Tracer::NodeId, 2> trace(std::size_t lane, Tracer::NodeId node) {
    if (tracer() == nullptr) return {};
    if (batch_.weighed.lane[lane] != 0) {
      for (const lanes::Row* row = &batch_.state[batch_.bitset_rows];
           const Color color : problem_.color_origins)
        weights_[color] = (row++)->lane[lane] >> lanes::coarse_bits;
      tracer()->weigh(node, weights_);
    }
    if (batch_.refuted.lane[lane] != 0) tracer()->refute(node);
    if (batch_.refuted.lane[lane] != 0 || is_leaf(lane)) return {};
    return tracer()->split(node, edge_id(problem_.origins[branch(lane) / 4], branch(lane) % 4));
  }

  State push(Tracer::NodeId trace) {
    stacked_traces_.resize(std::max(stacked_traces_.size(), stacked_ + 1));
    stacked_traces_[stacked_] = trace;
    stack_.resize(std::max(stack_.size(), (stacked_ + 1) * node_size()));
    return State(stack_).subspan(stacked_++ * node_size(), node_size());
  }

  void save_child(std::size_t lane, bool select, State state) const {
    batch_.save(lane, state);
    std::int16_t& word = state[branch(lane) / 4 / cubes_per_word];
    word = decided(word, branch(lane), select);
  }

  [[nodiscard]] std::vector<SlotSet> edges_left(std::size_t lane) const {
    std::vector<SlotSet> left = allowed_;
    for (std::size_t cube = 0; cube < problem_.cubes.size(); ++cube) {
      left[problem_.origins[cube]] = static_cast<SlotSet>(batch_.allowed[cube].lane[lane]);
    }
    return left;
  }

  lanes::Problem problem_;
  lanes::Batch batch_;
  lanes::Kernel kernel_;
  std::vector<SlotSet> allowed_;
  /// For the tracer, by the graph's colors.
  std::vector<std::int64_t> weights_;
  unsigned rounds_;
  /// A bit for each lane that holds a node.
  std::uint32_t busy_ = 0;
  std::vector<std::int16_t> stack_;
  std::size_t stacked_ = 0;
  std::array<Tracer::NodeId, lane_count> traces_{};
  std::vector<Tracer::NodeId> stacked_traces_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> make_lane_explorer(const PairGraph& graph, const DegreeBounds& bounds,
                                             lanes::Kernel kernel) {
  auto problem = lanes::Problem::of(graph, bounds);
  if (!problem) return make_plain_explorer(graph, bounds);
  return std::make_unique<LaneExplorer>(std::move(*problem), bounds, kernel);
}

}  // namespace insanity

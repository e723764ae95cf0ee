#include "search/rotations/slice_explorer.hpp"

#include <algorithm>

namespace insanity {
namespace {

using slices::Word;
using slices::word_lanes;

/// For each option and item, in one call of the kernel.
constexpr Effort incidence_effort = 18;

/// A node's state has a piece's rotations in two words of so many bits.
constexpr int half_bits = 12;

class SliceExplorer : public Explorer {
 public:
  SliceExplorer(const slices::Problem& problem, std::span<const RotationSet> root,
                slices::Kernel kernel)
      : problem_(problem),
        rows_(problem.rows()),
        kernel_(kernel),
        batch_(problem),
        root_(node_of(root)) {}

  Node root() override { return root_; }

  Expansion expand(const std::vector<Node>& nodes, const Budget& /*budget*/) override {
    Expansion expansion;
    for (std::size_t first = 0; first < nodes.size(); first += slices::lane_count) {
      const std::size_t count = std::min(slices::lane_count, nodes.size() - first);
      for (std::size_t lane = 0; lane < count; ++lane) add(nodes[first + lane]);
      examine();
      for (std::size_t lane = 0; lane < count; ++lane) {
        if (has(batch_.solved, lane)) expansion.leaves.push_back(nodes[first + lane]);
        if (has(batch_.open, lane)) split(lane, expansion.children);
      }
    }
    return expansion;
  }

  [[nodiscard]] bool hungry() const override { return stacked_ < slices::lane_count; }
  [[nodiscard]] bool idle() const override { return stacked_ == 0; }

  void add(const Node& subtree) override {
    make_room();
    Word* row = &stack_[stacked_ / word_lanes * rows_];
    const std::size_t lane = stacked_++ % word_lanes;
    const auto put = [&](std::uint32_t bits, std::size_t count) {
      for (std::size_t bit = 0; bit < count; ++bit, ++row)
        *row = (*row & ~(Word{1} << lane)) | (Word{(bits >> bit) & 1} << lane);
    };
    for (const RotationSet rotations : region_of(subtree)) put(rotations, problem_.rotations);
    put(0, slices::decision_rows);
    if (tracer() != nullptr) traces_.push_back(subtree.trace);
  }

  Effort step(std::vector<Selection>& found, const Budget& /*budget*/) override {
    examine();
    for (std::size_t word = 0; word < slices::batch_words; ++word) {
      for (Word rest = batch_.solved[word]; rest != 0; rest &= rest - 1) {
        const std::size_t lane = (word * word_lanes) + std::countr_zero(rest);
        found.push_back(tower_of(rotations_left(batch_.columns, lane)));
        if (tracer() != nullptr) trace_selection(examined_[lane]);
      }
      if (tracer() != nullptr) trace_splits(word);
      push_children(word, batch_.open[word]);
    }
    return incidence_effort * static_cast<Effort>(problem_.option_rows() * (problem_.sides + 1));
  }

  [[nodiscard]] std::vector<Node> unfinished() const override {
    std::vector<Node> nodes;
    for (std::size_t lane = stacked_; lane-- > 0;) {
      std::vector<RotationSet> left = rotations_left(stack_, lane);
      const std::size_t flags = problem_.option_rows() + slices::option_bits;
      const Decision decision{branch(stack_, lane), read(stack_, lane, flags + 1, 1) != 0};
      if (read(stack_, lane, flags, 1) != 0)
        left[Cover::choice_of(decision.option).piece] &= Cover::kept_by(decision);
      nodes.push_back(node_of(left));
    }
    return nodes;
  }

  [[nodiscard]] Region region_of(const Node& node) const override {
    Region region(problem_.pieces);
    for (std::size_t piece = 0; piece < region.size(); ++piece)
      region[piece] = node.state[2 * piece] | (node.state[(2 * piece) + 1] << half_bits);
    return region;
  }

  [[nodiscard]] Node node_around(const Region& region) const override { return node_of(region); }
  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

  /// Goes down a level at a time, and keeps so many nodes at random that their children fit.
  double probe(Random& random) {
    double nodes = 0;
    double weight = 1;
    for (add(root_); stacked_ > 0;) {
      nodes += weight * static_cast<double>(stacked_);
      examine();
      std::size_t unseen = 0;
      for (const Word open : batch_.open) unseen += std::popcount(open);
      std::size_t wanted = std::min(unseen, slices::lane_count / 2);
      if (wanted > 0) weight *= static_cast<double>(unseen) / static_cast<double>(wanted);
      for (std::size_t word = 0; word < slices::batch_words; ++word) {
        Word kept = 0;
        for (Word rest = batch_.open[word]; rest != 0; rest &= rest - 1) {
          if (random.below(unseen--) >= wanted) continue;
          kept |= rest & -rest;
          --wanted;
        }
        push_children(word, kept);
      }
    }
    return nodes;
  }

 private:
  static bool has(std::span<const Word> lanes, std::size_t lane) {
    return ((lanes[lane / word_lanes] >> (lane % word_lanes)) & 1) != 0;
  }

  static Node node_of(std::span<const RotationSet> left) {
    Node node;
    for (const RotationSet rotations : left) {
      node.state.push_back(static_cast<std::int16_t>(rotations % (1U << half_bits)));
      node.state.push_back(static_cast<std::int16_t>(rotations >> half_bits));
      node.size_hint += std::popcount(rotations);
    }
    return node;
  }

  void make_room() {
    stack_.resize(std::max(stack_.size(), ((stacked_ / word_lanes) + 3) * rows_));
  }

  void push_children(std::size_t word, Word lanes) {
    if (lanes == 0) return;
    make_room();
    kernel_.push_children(std::span(batch_.columns).subspan(word * rows_, rows_), lanes,
                          stack_.data(), stacked_);
    stacked_ += 2 * static_cast<std::size_t>(std::popcount(lanes));
  }

  /// Takes whole columns off the stack, and leaves the kernel's findings in the batch.
  void examine() {
    const std::size_t columns = (stacked_ + word_lanes - 1) / word_lanes;
    const std::size_t kept = columns - std::min(columns, slices::batch_words);
    const std::size_t count = stacked_ - (kept * word_lanes);
    stacked_ -= count;
    nodes_ += count;
    kernel_.examine(problem_, stack_.data() + (kept * rows_), count, batch_);
    if (tracer() == nullptr) return;
    examined_.assign(traces_.begin() + static_cast<std::ptrdiff_t>(stacked_), traces_.end());
    traces_.resize(stacked_);
    for (std::size_t lane = 0; lane < count; ++lane) {
      if (!has(batch_.open, lane) && !has(batch_.solved, lane)) trace_refutation(examined_[lane]);
    }
  }

  /// The number that some rows hold in a lane of the batch or the stack.
  [[nodiscard]] std::uint32_t read(std::span<const Word> columns, std::size_t lane,
                                   std::size_t first_row, std::size_t rows) const {
    const Word* row = &columns[(lane / word_lanes * rows_) + first_row];
    std::uint32_t bits = 0;
    for (std::size_t bit = 0; bit < rows; ++bit)
      bits |= static_cast<std::uint32_t>((row[bit] >> (lane % word_lanes)) & 1) << bit;
    return bits;
  }

  [[nodiscard]] OptionId branch(std::span<const Word> columns, std::size_t lane) const {
    return read(columns, lane, problem_.option_rows(), slices::option_bits);
  }

  [[nodiscard]] std::vector<RotationSet> rotations_left(std::span<const Word> columns,
                                                        std::size_t lane) const {
    std::vector<RotationSet> left(problem_.pieces);
    for (std::size_t piece = 0; piece < left.size(); ++piece)
      left[piece] = read(columns, lane, piece * problem_.rotations, problem_.rotations);
    return left;
  }

  void split(std::size_t lane, std::vector<Node>& children) {
    const OptionId option = branch(batch_.columns, lane);
    const auto traces = trace_split(tracer() != nullptr ? examined_[lane] : 0, option);
    std::vector<RotationSet> left = rotations_left(batch_.columns, lane);
    RotationSet& rotations = left[Cover::choice_of(option).piece];
    for (const RotationSet before = rotations; const bool select : {true, false}) {
      rotations = before & Cover::kept_by({.option = option, .select = select});
      Node& child = children.emplace_back(node_of(left));
      // A piece that is placed will bar about this share of the other options.
      if (select)
        child.size_hint -=
            static_cast<std::int32_t>(child.size_hint * problem_.sides / left.size());
      child.trace = traces[select ? 0 : 1];
    }
  }

  /// In the order in which the kernel stacks the children.
  void trace_splits(std::size_t word) {
    const auto count = static_cast<std::size_t>(std::popcount(batch_.open[word]));
    std::size_t at = traces_.size();
    traces_.resize(at + (2 * count));
    for (Word rest = batch_.open[word]; rest != 0; rest &= rest - 1, ++at) {
      const std::size_t lane = (word * word_lanes) + std::countr_zero(rest);
      const auto [selected, barred] = trace_split(examined_[lane], branch(batch_.columns, lane));
      traces_[at] = barred;
      traces_[at + count] = selected;
    }
  }

  const slices::Problem& problem_;
  std::size_t rows_;
  slices::Kernel kernel_;
  slices::Batch batch_;
  Node root_;
  std::vector<Word> stack_;
  std::size_t stacked_ = 0;
  /// With a tracer, its names for the nodes of the stack and of the batch.
  std::vector<Tracer::NodeId> traces_, examined_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> make_slice_explorer(const slices::Problem& problem,
                                              std::span<const RotationSet> root,
                                              slices::Kernel kernel) {
  return std::make_unique<SliceExplorer>(problem, root, kernel);
}

double probe_slices(const slices::Problem& problem, std::span<const RotationSet> root,
                    Random& random) {
  return SliceExplorer(problem, root, slices::kernels().front()).probe(random);
}

}  // namespace insanity

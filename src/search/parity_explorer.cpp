#include "search/parity_explorer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/invariant.hpp"

namespace insanity {
namespace {

using gf2::Word;

/// Variable 0 is the constant 1, and variable c + 1 is set when cube c takes its later edge.
constexpr std::uint32_t one = 0;

constexpr Effort color_effort = 30;

bool takes_earlier(SlotSet allowed, EdgeId edge) {
  return slot_of(edge) == std::countr_zero(allowed);
}

Groups equations_of(const PairGraph& graph, const DegreeBounds& bounds) {
  Groups equations;
  std::vector<std::uint32_t> terms;
  for (std::uint32_t cube = 0; cube < graph.cube_count(); ++cube) {
    if (!several(bounds.allowed[cube])) equations.append(std::array{cube + 1});
  }
  for (Color color = 0; color < graph.color_count(); ++color) {
    const Range& range = bounds.ranges[color];
    if (range.least != range.most) continue;
    terms.clear();
    bool odd = range.least % 2 != 0;
    for (const EdgeId edge : graph.ends(color)) {
      const SlotSet allowed = bounds.allowed[cube_of(edge)];
      if ((allowed & only(slot_of(edge))) == 0) continue;
      odd = odd != takes_earlier(allowed, edge);
      if (!terms.empty() && terms.back() == cube_of(edge) + 1) {
        terms.pop_back();
      } else {
        terms.push_back(cube_of(edge) + 1);
      }
    }
    if (odd) terms.push_back(one);
    equations.append(terms);
  }
  return equations;
}

/// Makes the kernel's choices in order, and checks each color as soon as they settle it.
class ParityExplorer : public Explorer {
 public:
  ParityExplorer(const PairGraph& graph, DegreeBounds bounds, gf2::Kernel kernel)
      : graph_(graph),
        bounds_(std::move(bounds)),
        kernel_(std::move(kernel)),
        settled_by_(std::max(kernel_.choices, 1U), [&](auto add) {
          for (Color color = 0; color < graph.color_count(); ++color) {
            Word involved = 1;
            for (const EdgeId edge : graph.ends(color)) involved |= form(cube_of(edge));
            add(std::bit_width(involved) - 1, color);
          }
        }) {}

  Node root() override { return {}; }
  Expansion expand(const std::vector<Node>& nodes, const Budget& /*budget*/) override {
    return {.leaves = nodes};
  }
  [[nodiscard]] bool hungry() const override { return idle(); }
  [[nodiscard]] bool idle() const override {
    ensure(!started_ || kernel_.complete || plain_, "an incomplete kernel never ends a search");
    return !busy_ && (!plain_ || plain_->idle());
  }

  /// If the constant can be 1 at all, it is the first choice.
  void add(const Node& /*subtree*/) override {
    started_ = true;
    choices_ = 1;
    depth_ = 0;
    busy_ = kernel_.forms[one] != 0;
    if (kernel_.complete) return;
    plain_ = make_plain_explorer(graph_, bounds_);
    plain_->add(plain_->root());
  }

  Effort step(std::vector<Selection>& found, const Budget& budget) override {
    if (!busy_) return plain_ ? plain_->step(found, budget) : 0;
    const std::size_t known = found.size();
    Effort effort = 0;
    while (busy_ && found.size() == known && effort < millisecond_effort) {
      ++nodes_;
      const bool fits = std::ranges::all_of(settled_by_[depth_], [&](Color color) {
        effort += color_effort;
        return within_bounds(color);
      });
      if (fits && depth_ + 1 < kernel_.choices) {
        ++depth_;
        continue;
      }
      if (fits) found.push_back(selection());
      for (; depth_ > 0 && (choices_ >> depth_) != 0; --depth_) choices_ ^= Word{1} << depth_;
      choices_ |= Word{1} << depth_;
      busy_ = depth_ > 0;
    }
    return effort;
  }

  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

 private:
  [[nodiscard]] Word form(std::size_t cube) const { return kernel_.forms[cube + 1]; }

  [[nodiscard]] Slot slot(std::size_t cube) const {
    const SlotSet allowed = bounds_.allowed[cube];
    const bool later = std::popcount(form(cube) & choices_) % 2 != 0;
    return static_cast<Slot>(later ? std::bit_width(allowed) - 1 : std::countr_zero(allowed));
  }

  [[nodiscard]] bool within_bounds(Color color) const {
    const auto ends = std::ranges::count_if(
        graph_.ends(color), [&](EdgeId edge) { return slot(cube_of(edge)) == slot_of(edge); });
    return ends >= bounds_.ranges[color].least && ends <= bounds_.ranges[color].most;
  }

  [[nodiscard]] Selection selection() const {
    Selection slots(graph_.cube_count());
    for (std::size_t cube = 0; cube < slots.size(); ++cube) slots[cube] = slot(cube);
    return slots;
  }

  const PairGraph& graph_;
  DegreeBounds bounds_;
  gf2::Kernel kernel_;
  Groups settled_by_;
  std::unique_ptr<Explorer> plain_;
  Word choices_ = 0;
  unsigned depth_ = 0;
  bool started_ = false;
  bool busy_ = false;
  std::uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> make_parity_explorer(const PairGraph& graph, const DegreeBounds& bounds,
                                               bool each_once, const Budget& budget,
                                               const KernelFinder& find) {
  auto kernel = find(equations_of(graph, bounds), graph.cube_count() + 1, each_once, budget);
  // This search makes no forced moves, so it pays only when the equations settle most cubes.
  const std::size_t most_choices = 8 + (graph.cube_count() / 16);
  if (!kernel || kernel->choices > most_choices) return nullptr;
  ensure(kernel->complete || !each_once, "only a complete kernel lists each selection once");
  return std::make_unique<ParityExplorer>(graph, bounds, std::move(*kernel));
}

}  // namespace insanity

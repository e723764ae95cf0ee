#include "search/parity_explorer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "search/parity_equations.hpp"
#include "support/invariant.hpp"

namespace insanity {
namespace {

using gf2::Word;

constexpr Effort color_effort = 30;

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

  void add(const Node& /*subtree*/) override {
    started_ = true;
    choices_ = 1;
    depth_ = 0;
    busy_ = ParityEquations::solvable(kernel_);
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
      if (fits) found.push_back(ParityEquations::selection(bounds_, kernel_, choices_));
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
    return ParityEquations::slot(bounds_, kernel_, choices_, cube);
  }

  [[nodiscard]] bool within_bounds(Color color) const {
    const auto ends = std::ranges::count_if(
        graph_.ends(color), [&](EdgeId edge) { return slot(cube_of(edge)) == slot_of(edge); });
    return ends >= bounds_.ranges[color].least && ends <= bounds_.ranges[color].most;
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
  auto kernel =
      find(ParityEquations(graph, bounds).rows(), graph.cube_count() + 1, each_once, budget);
  // This search makes no forced moves, so it pays only when the equations settle most cubes.
  const std::size_t most_choices = 8 + (graph.cube_count() / 16);
  if (!kernel || kernel->choices > most_choices) return nullptr;
  ensure(kernel->complete || !each_once, "only a complete kernel lists each selection once");
  return std::make_unique<ParityExplorer>(graph, bounds, std::move(*kernel));
}

}  // namespace insanity

#include "search/depth_first.hpp"

#include <bit>

namespace insanity {

Region region_after(Region root, std::span<const Decision> path, OptionId stride) {
  for (const auto [option, select] : path) {
    const std::uint32_t bit = 1U << (option % stride);
    root[option / stride] &= select ? bit : ~bit;
  }
  return root;
}

std::vector<Decision> path_between(const Region& root, const Region& region, OptionId stride) {
  std::vector<Decision> path;
  for (OptionId piece = 0; piece < root.size(); ++piece) {
    for (std::uint32_t barred = root[piece] & ~region[piece]; barred != 0; barred &= barred - 1)
      path.push_back({.option = (stride * piece) + std::countr_zero(barred), .select = false});
  }
  return path;
}

Expansion DepthFirst::expand(const std::vector<Node>& nodes, const Budget& budget) {
  Expansion expansion;
  for (const Node& node : nodes) {
    if (!go_to(node)) continue;
    const auto option = choose(budget);
    if (!option && consistent()) expansion.leaves.push_back(node);
    if (!option) continue;
    const auto traces = trace_split(trace_, *option);
    for (const bool select : {true, false}) {
      Node& child = expansion.children.emplace_back(node);
      child.size_hint -= select ? 3 : 2;
      child.path.push_back({.option = *option, .select = select});
      child.trace = traces[select ? 0 : 1];
    }
  }
  return expansion;
}

void DepthFirst::add(const Node& subtree) {
  path_ = subtree.path;
  busy_ = go_to(subtree);
}

std::vector<Node> DepthFirst::unfinished() const {
  if (!busy_) return {};
  // All branches of a deep dive would take quadratic room, so one node stands for the lower ones.
  constexpr std::size_t most_decisions = 1 << 20;
  const std::size_t listed = std::min(branches_.size(), most_decisions / root_.size());
  const auto after = [&](std::size_t depth) {
    return Node{.path = {path_.begin(), path_.begin() + static_cast<std::ptrdiff_t>(depth)}};
  };
  std::vector nodes{after(listed < branches_.size() ? branches_[listed].first : path_.size())};
  for (std::size_t branch = listed; branch-- > 0;)
    nodes.emplace_back(after(branches_[branch].first + 1)).path.back().select = false;
  return nodes;
}

Effort DepthFirst::step(std::vector<Selection>& found, const Budget& budget) {
  constexpr Effort call_effort = 100;
  const std::size_t known = found.size();
  while (busy_ && found.size() == known && effort() - charged_ < millisecond_effort / 4)
    visit(found, budget);
  const Effort before = std::exchange(charged_, effort());
  return charged_ - before + call_effort;
}

bool DepthFirst::go_to(const Node& node) {
  trace_ = node.trace;
  if (restart()) {
    for (const Decision decision : node.path) decide(decision);
    if (consistent()) return true;
  }
  trace_refutation(trace_);
  return false;
}

std::optional<OptionId> DepthFirst::choose(const Budget& budget) {
  ++nodes_;
  const std::optional<OptionId> option = examine(trace_, budget);
  if (consistent()) return option;
  trace_refutation(trace_);
  return std::nullopt;
}

void DepthFirst::visit(std::vector<Selection>& found, const Budget& budget) {
  if (const auto option = choose(budget)) {
    const auto traces = trace_split(trace_, *option);
    branches_.emplace_back(path_.size(), traces[1]);
    trace_ = traces[0];
    save();
    decide(path_.emplace_back(Decision{.option = *option, .select = true}));
    return;
  }
  if (consistent()) {
    found.push_back(selection());
    trace_selection(trace_);
  }
  busy_ = !branches_.empty();
  if (!busy_) return;
  restore();
  path_.resize(branches_.back().first + 1);
  path_.back().select = false;
  decide(path_.back());
  trace_ = branches_.back().second;
  branches_.pop_back();
}

}  // namespace insanity

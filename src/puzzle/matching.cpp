#include "puzzle/matching.hpp"

#include <algorithm>
#include <utility>

#include "puzzle/connections.hpp"

namespace insanity {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

}  // namespace

ColorMatching::ColorMatching(const Groups& choices, std::size_t color_count, const Budget& budget)
    : choices_(choices),
      nobody_(static_cast<std::uint32_t>(choices.size())),
      color_of_(choices.size(), none),
      owner_(color_count, nobody_) {
  for (;;) {
    std::vector<std::uint32_t> unmatched;
    for (std::uint32_t cube = 0; cube < nobody_; ++cube) {
      if (color_of_[cube] == none) unmatched.push_back(cube);
    }
    if (unmatched.empty()) break;
    if (augment(unmatched, budget)) continue;
    augment({unmatched.front()}, budget);
    std::ranges::sort(crowded_);
    return;
  }
}

/// Grows a tree from each unmatched cube, breadth first, and shifts the colors along the first
/// path in each that reaches a free one. If none does, the cubes that it reached are crowded.
bool ColorMatching::augment(std::vector<std::uint32_t> roots, const Budget& budget) {
  struct Visit {
    std::uint32_t root = none;
    std::uint32_t parent = none;
  };
  std::vector<Visit> visits(nobody_);
  for (const std::uint32_t root : roots) visits[root].root = root;
  std::vector<std::uint32_t> queue = std::move(roots);
  bool augmented = false;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget.check_rarely(next + 1);
    // Each step of a visit misses the cache, so each is fetched some visits ahead.
    constexpr std::size_t ahead = 8;
    if (next + (2 * ahead) < queue.size()) {
      __builtin_prefetch(choices_[queue[next + (2 * ahead)]].data());
      __builtin_prefetch(&color_of_[visits[queue[next + ahead]].root]);
      for (const Color color : choices_[queue[next + ahead]]) __builtin_prefetch(&owner_[color]);
    }
    const std::uint32_t cube = queue[next];
    if (color_of_[visits[cube].root] != none) continue;
    const auto colors = choices_[cube];
    const auto free =
        std::ranges::find(colors, nobody_, [&](Color color) { return owner_[color]; });
    if (free != colors.end()) {
      Color color = *free;
      for (std::uint32_t taker = cube; taker != none; taker = visits[taker].parent) {
        owner_[color] = taker;
        color = std::exchange(color_of_[taker], color);
      }
      augmented = true;
      continue;
    }
    for (const Color color : colors) {
      if (visits[owner_[color]].root != none) continue;
      visits[owner_[color]] = {.root = visits[cube].root, .parent = cube};
      queue.push_back(owner_[color]);
    }
  }
  if (!augmented) crowded_.assign(queue.begin(), queue.end());
  return augmented;
}

/// Tarjan's strong components, where a cube points to the owners of its colors.
void ColorMatching::find_components(const Budget& budget) {
  struct Frame {
    std::uint32_t cube;
    std::uint32_t order;
    std::uint32_t next = 0;
  };
  component_.assign(nobody_ + 1, none);
  std::vector<std::uint32_t> low(nobody_ + 1, none);
  std::vector<std::uint32_t> unfinished;
  std::vector<Frame> path;
  std::uint32_t entered = 0;
  std::uint32_t finished = 0;
  const auto enter = [&](std::uint32_t cube) {
    budget.check_rarely(entered + 1);
    low[cube] = entered;
    path.push_back({.cube = cube, .order = entered++});
    unfinished.push_back(cube);
  };

  for (enter(nobody_); !path.empty();) {
    auto& [cube, order, next] = path.back();
    if (next < (cube == nobody_ ? nobody_ : choices_[cube].size())) {
      const std::uint32_t target = cube == nobody_ ? next : owner_[choices_[cube][next]];
      if (low[target] == none) {
        enter(target);
        continue;
      }
      if (component_[target] == none) low[cube] = std::min(low[cube], low[target]);
      ++next;
      continue;
    }
    for (; low[cube] == order && component_[cube] == none; unfinished.pop_back()) {
      component_[unfinished.back()] = finished;
    }
    ++finished;
    path.pop_back();
  }
}

// A cube's colors are in its own component or in earlier ones, which weigh more. The sides can hold
// just the weight of the cubes' own components, so no cube can afford a heavier color.
std::vector<std::int64_t> ColorMatching::weights() const {
  std::vector<std::int64_t> weights(owner_.size());
  for (const std::size_t cube : crowded_) {
    for (const Color color : choices_[cube]) weights[color] = 1;
  }
  for (Color color = 0; crowded_.empty() && color < weights.size(); ++color)
    weights[color] = component_[nobody_] - component_[owner_[color]];
  return weights;
}

std::optional<Refutation> refute_by_matching(const Puzzle& puzzle, const Budget& budget) {
  const Groups choices = colors_by_cube(puzzle);
  const ColorMatching matching(choices, puzzle.color_count(), budget);
  if (matching.crowded_cubes().empty()) return std::nullopt;
  return Refutation{HallSet{matching.crowded_cubes()}};
}

}  // namespace insanity

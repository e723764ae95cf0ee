#include "solve/engines/beliefs.hpp"

#include <algorithm>
#include <cmath>

#include "support/parallel.hpp"

namespace insanity {
namespace {

/// Advice stays within this factor of 1, so that no guess is beyond revision.
constexpr double strongest = 1e7;

}  // namespace

Beliefs::Beliefs(const PairGraph& graph, const DegreeBounds& bounds, double tolerance)
    : graph_(graph),
      bounds_(bounds),
      shortfall_weight_(std::clamp(
          static_cast<double>(graph.spare_faces()) / static_cast<double>(graph.color_count()),
          std::max(1e-9, tolerance), 1.0)),
      tolerance_(tolerance),
      cubes_(graph.cube_count()) {
  for (EdgeId id = 0; id < graph.edge_count(); ++id) {
    cubes_[cube_of(id)].first_colors[slot_of(id)] = graph.edge(id).a;
  }
}

void Beliefs::restart(Random& random, float noise) {
  for (std::size_t index = 0; index < cubes_.size(); ++index) {
    Cube& cube = cubes_[index];
    for (unsigned slot = 0; slot < 3; ++slot) {
      const float lean = 1 + (noise * static_cast<float>((2 * random.unit()) - 1));
      cube.lean[slot] = (bounds_.allowed[index] & only(slot)) != 0 ? lean : 0;
      for (Advice& advice : cube.advice[slot]) advice.set(1);
    }
  }
  first_leans_.clear();
}

void Beliefs::sweep(float trust, const Budget& budget) {
  constexpr Color ahead = 4;
  constexpr std::size_t colors_per_band = 1 << 14;  // Fewer are done before a thread has started.
  const std::size_t colors = graph_.color_count();
  race(1 + (colors / colors_per_band), budget, [&](std::size_t band, const Budget& share) {
    share.check();
    std::vector<Listener> listeners;
    const std::size_t end = std::min(colors, (band + 1) * colors_per_band);
    for (auto color = static_cast<Color>(band * colors_per_band); color < end; ++color) {
      if (color + ahead < end) {
        for (const EdgeId edge : graph_.ends(color + ahead))
          __builtin_prefetch(&cubes_[cube_of(edge)]);
      }
      advise(color, trust, listeners);
    }
    return false;
  });
}

void Beliefs::advise(Color color, float trust, std::vector<Listener>& listeners) {
  const auto ends = graph_.ends(color);
  Counts before{1};
  for (std::size_t at = 0; at < ends.size(); ++at) {
    Cube& cube = cubes_[cube_of(ends[at])];
    const std::size_t slot = slot_of(ends[at]);
    const std::size_t size = at + 1 < ends.size() && ends[at + 1] == ends[at] ? 2 : 1;
    const std::size_t end = cube.first_colors[slot] == color ? 0 : 1;
    at += size - 1;
    const double hide = cube.lean[slot] * cube.advice[slot][1 - end].get();
    const double show = cube.belief((slot + 1) % 3) + cube.belief((slot + 2) % 3);
    const double odds =
        hide > 0 ? std::min(show / hide, strongest * strongest) : strongest * strongest;
    listeners.push_back({.advice = &cube.advice[slot][end],
                         .odds_of_showing = odds,
                         .ends = size,
                         .before = before});
    for (std::size_t shown = before.size() - 1; shown >= size; --shown)
      before[shown] += odds * before[shown - size];
  }

  // The weight of the later listeners, given how many ends the earlier ones show.
  std::array<double, cube_sides + 4> after{};
  const std::size_t most = std::min<std::size_t>(ends.size(), cube_sides);
  after[most] = 1;
  after[most + 1] = tolerance_;
  for (std::size_t shown = most; shown > 0; --shown)
    after[shown - 1] = after[shown] * shortfall_weight_;
  for (; !listeners.empty(); listeners.pop_back()) {
    const Listener& listener = listeners.back();
    double hidden = 0;
    double shown = 0;
    for (std::size_t count = 0; count < before.size(); ++count) {
      const double with_this = after[count + listener.ends];
      hidden += listener.before[count] * after[count];
      shown += listener.before[count] * with_this;
      after[count] += listener.odds_of_showing * with_this;
    }
    const double advice = hidden < strongest * shown ? hidden / shown : strongest;
    const auto bounded = static_cast<float>(std::max(advice, 1 / strongest));
    listener.advice->set(trust < 1 ? std::pow(bounded, trust) : bounded);
  }
}

void Beliefs::reinforce(float power) {
  for (std::size_t index = 0; index < cubes_.size(); ++index) {
    Cube& cube = cubes_[index];
    if (index == first_leans_.size()) first_leans_.push_back(cube.lean);
    const std::array beliefs{cube.belief(0), cube.belief(1), cube.belief(2)};
    const float best = std::ranges::max(beliefs);
    for (std::size_t slot = 0; slot < 3; ++slot) {
      cube.lean[slot] =
          first_leans_[index][slot] * std::pow(std::max(beliefs[slot] / best, 1e-12F), power);
    }
  }
}

DegreeBounds Beliefs::guess(float doubt) const {
  DegreeBounds guess = bounds_;
  for (std::size_t index = 0; index < cubes_.size(); ++index) {
    const Cube& cube = cubes_[index];
    const float best = std::max({cube.belief(0), cube.belief(1), cube.belief(2)});
    for (unsigned slot = 0; slot < 3; ++slot) {
      if (cube.belief(slot) < doubt * best)
        guess.allowed[index] &= static_cast<SlotSet>(~only(slot));
    }
  }
  return guess;
}

}  // namespace insanity

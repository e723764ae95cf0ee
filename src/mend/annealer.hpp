#pragma once

#include "mend/placements.hpp"
#include "support/budget.hpp"
#include "support/effort.hpp"
#include "support/random.hpp"

namespace insanity::mend {

/// Simulated annealing with heat-bath moves. It cools again and again, each time more slowly, so it
/// needs no notion of how much time there is. The placements must outlive it.
class Annealer {
 public:
  /// Starts from the pieces as they are written.
  Annealer(const Placements& placements, std::uint64_t seed);

  /// Works on for about `effort`, or until the cost is down to `goal`.
  void advance(Effort effort, int goal, const Budget& budget);

  /// Takes a layout from elsewhere, and mends what it can of it nearby.
  void offer(const Layout& layout, const Budget& budget);

  [[nodiscard]] const Layout& best() const { return best_; }
  [[nodiscard]] int least_cost() const { return least_cost_; }

 private:
  void sweep(Loads& loads, double temperature, const Budget& budget);
  void keep(const Loads& loads);

  const Placements& placements_;
  Random random_;
  Loads loads_;
  Layout best_;
  int least_cost_;
  /// The sweeps of the present cooling, and how many of them are done.
  std::size_t sweeps_ = 1;
  std::size_t swept_ = 0;
  Effort credit_ = 0;
};

}  // namespace insanity::mend

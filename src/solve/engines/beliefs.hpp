#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "search/bounds/degree_bounds.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace insanity {

/// Belief propagation for the hidden edges: each cube hides one, and each color shows at most four
/// ends. It is the sum-product algorithm (Kschischang, Frey and Loeliger, 2001), with reinforcement
/// (Braunstein and Zecchina, 2006). Beliefs are guesses, and prove nothing.
class Beliefs {
 public:
  /// Takes the bounds on the hidden edges. The graph and the bounds must outlive this. With a
  /// `tolerance`, a color may show an end too many or too few, and is then that much less likely.
  Beliefs(const PairGraph& graph, const DegreeBounds& bounds, double tolerance = 0);

  /// Forgets everything, and leans each edge at random by a factor within `noise` of 1.
  void restart(Random& random, float noise);

  /// Lets every color advise its edges anew, and raises the advice to the power `trust`. Below 1,
  /// that offsets the echo of short cycles, which makes a small puzzle's beliefs too sure.
  void sweep(float trust, const Budget& budget);

  /// Leans each edge by its present belief to this power, which drives doubts to a decision.
  void reinforce(float power);

  /// The bounds, with the edges barred whose belief is under `doubt` times their cube's best.
  [[nodiscard]] DegreeBounds guess(float doubt) const;

 private:
  /// One thread writes it while others read. They may get the old value, which does no harm.
  class Advice {
   public:
    [[nodiscard]] float get() const { return value_.load(std::memory_order_relaxed); }
    void set(float value) { value_.store(value, std::memory_order_relaxed); }

   private:
    std::atomic<float> value_ = 1;
  };

  struct Cube {
    /// For each edge and end, the factor by which that color favors hiding the edge.
    std::array<std::array<Advice, 2>, 3> advice;
    /// Zero for an edge that cannot be hidden.
    std::array<float, 3> lean;
    /// Each edge's first color, so that a sweep need not fetch it from the graph.
    std::array<Color, 3> first_colors;

    [[nodiscard]] float belief(std::size_t slot) const {
      return lean[slot] * advice[slot][0].get() * advice[slot][1].get();
    }
  };

  /// The weights of showing 0 to 5 ends.
  using Counts = std::array<double, cube_sides + 2>;

  /// An open edge at the color that is giving advice.
  struct Listener {
    Advice* advice;
    double odds_of_showing;
    std::size_t ends;
    /// For the listeners before this one.
    Counts before;
  };

  /// `listeners` is room to work in.
  void advise(Color color, float trust, std::vector<Listener>& listeners);

  const PairGraph& graph_;
  const DegreeBounds& bounds_;
  /// What a color's weight is multiplied by for each end that it shows too few.
  double shortfall_weight_;
  double tolerance_;
  std::vector<Cube> cubes_;
  /// What the leans were before they were first reinforced.
  std::vector<std::array<float, 3>> first_leans_;
};

}  // namespace insanity

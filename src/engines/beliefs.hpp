#pragma once

#include <array>
#include <vector>

#include "search/degree_bounds.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace insanity {

/// Belief propagation for the hidden edges: each cube hides one, and each color shows at most four
/// ends. It is the sum-product algorithm (Kschischang, Frey and Loeliger, 2001), with reinforcement
/// (Braunstein and Zecchina, 2006). Beliefs are guesses, and prove nothing.
class Beliefs {
 public:
  /// Takes the bounds on the hidden edges. The graph and the bounds must outlive this.
  Beliefs(const PairGraph& graph, const DegreeBounds& bounds);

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
  struct Cube {
    /// For each edge and end, the factor by which that color favors hiding the edge.
    std::array<std::array<float, 2>, 3> advice;
    /// Zero for an edge that cannot be hidden.
    std::array<float, 3> lean;
    std::array<float, 3> first_lean;

    [[nodiscard]] float belief(std::size_t slot) const {
      return lean[slot] * advice[slot][0] * advice[slot][1];
    }
  };

  /// The weights of showing 0 to 4 ends.
  using Counts = std::array<double, 5>;

  /// An open edge at the color that is giving advice.
  struct Listener {
    float* advice;
    double odds_of_showing;
    std::size_t ends;
    /// For the listeners before this one.
    Counts before;
  };

  void advise(Color color, float trust);

  const PairGraph& graph_;
  const DegreeBounds& bounds_;
  /// What a color's weight is multiplied by for each end that it shows too few.
  double shortfall_weight_;
  std::vector<Cube> cubes_;
  std::vector<Listener> listeners_;
};

}  // namespace insanity

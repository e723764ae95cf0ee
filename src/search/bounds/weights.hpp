#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/bounds/propagator.hpp"
#include "search/tracer.hpp"
#include "support/budget.hpp"

namespace insanity {

/// The Lagrangian relaxation of lane_kernel.hpp, for one node at a time. In a graph of hundreds of
/// cubes, good weights need more steps and more digits than the lanes have. The steps are FISTA
/// with adaptive restart (O'Donoghue and Candes, 2015). Invariant: floating point only chooses the
/// weights, and every edge is barred by a sum in integers.
class Weights {
 public:
  /// The graph must outlive this.
  explicit Weights(const PairGraph& graph);

  /// Improves the weights for up to `rounds`, and bars the edges that they rule out. The state
  /// ends inconsistent if they refute it.
  Effort tighten(Propagator& state, unsigned rounds, const Budget& budget,
                 const WeightsListener& listen = {});

  /// The open edge that the last `tighten` left most in doubt, or nothing if none is open.
  [[nodiscard]] std::optional<EdgeId> choose_edge(const Propagator& state) const;

  /// A weight for each color. Any values give a true bound; a parent node's are a good start.
  std::vector<float>& values() { return settled_; }

 private:
  void lay_out(const DegreeBounds& bounds);
  void share_out();
  void step_colors(float momentum);
  [[nodiscard]] bool overshoots() const;
  [[nodiscard]] bool converged() const;
  void prune(Propagator& state, const WeightsListener& listen) const;

  const PairGraph& graph_;
  /// The open cubes, and the colors of their faces. Barred edges go to colors past the real ones.
  std::vector<std::uint32_t> cubes_;
  std::vector<std::array<std::uint32_t, 6>> ends_;
  /// For each slot and open cube, that edge's share of the cube.
  std::array<std::vector<float>, 3> shares_;
  /// For each color: its range, less the ends that are decided; the shares at it; its step size.
  std::vector<float> least_, most_, load_, step_;
  /// For each color: its weight, the one before, and the one that momentum carries it to.
  std::vector<float> settled_, previous_, ahead_;
  /// For each color, its last step.
  std::vector<float> moved_;
};

}  // namespace insanity

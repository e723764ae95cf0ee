#pragma once

#include <memory>
#include <vector>
#include "search/bounds/degree_bounds.hpp"
#include "search/lanes/lane_explorer.hpp"
#include "support/tuning.hpp"

namespace insanity {

/// What the bounds leave open: the cubes that have a choice, and the colors on their allowed edges.
/// Each color's range must be within reach. Gives nothing if the numbers do not fit the lanes.
std::optional<LaneProblem> for_lanes(const PairGraph& graph, const DegreeBounds& bounds);

/// Bounds, narrowed once for all threads, and the kind of explorer that suits what they leave
/// open.
class SelectionProblem {
 public:
  /// The graph must outlive this.
  SelectionProblem(const PairGraph& graph, DegreeBounds bounds, const Budget& budget,
                   const WeightsListener& listen = {});

  [[nodiscard]] const PairGraph& graph() const { return *graph_; }
  [[nodiscard]] std::size_t open_cubes() const { return insanity::open_cubes(bounds_); }
  [[nodiscard]] std::unique_ptr<Explorer> explore() const;

 private:
  const PairGraph* graph_;
  DegreeBounds bounds_;
  std::optional<LaneProblem> lanes_;
  bool weighing_ = false;
  std::vector<float> weights_;
};

/// Appends factors until there are over `most` or the effort is spent, and tells whether those are
/// all.
bool list_factors(const PairGraph& graph, std::size_t most, Effort effort,
                  std::vector<Selection>& factors, const Budget& budget);

}  // namespace insanity

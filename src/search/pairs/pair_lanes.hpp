#pragma once

#include "search/bounds/degree_bounds.hpp"
#include "search/lanes/lane_explorer.hpp"

namespace insanity {

/// What the bounds leave open: the cubes that have a choice, and the colors on their allowed edges.
/// Each color's range must be within reach. Gives nothing if the numbers do not fit the lanes.
std::optional<LaneProblem> for_lanes(const PairGraph& graph, const DegreeBounds& bounds);

}  // namespace insanity

#pragma once

#include "search/lanes/lane_explorer.hpp"
#include "search/rotations/cover.hpp"

namespace insanity {

/// The cover must have at most `lanes::max_pieces`.
LaneProblem for_lanes(const Cover& cover, std::vector<RotationSet> root);

}  // namespace insanity

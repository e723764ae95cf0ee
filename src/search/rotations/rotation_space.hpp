#pragma once

#include "puzzle/rules.hpp"
#include "search/lanes/lane_explorer.hpp"
#include "search/rotations/cover.hpp"
#include "search/space.hpp"

namespace insanity {

/// Algorithm X with a mask of the rotations left for each piece. It branches on a piece with the
/// fewest, and a node costs only what it changes. The cover must outlive it.
std::unique_ptr<Explorer> make_mask_explorer(const Cover& cover, std::vector<RotationSet> root);

/// The cover must have at most `lanes::max_pieces`.
LaneProblem for_lanes(const Cover& cover, std::vector<RotationSet> root);

/// The space of `cover`: a rotation for each piece, of any shape. Of rotations that look alike, a
/// leaf has the first. Unless the goal is a proof, one piece is kept from turning the whole tower.
/// `kept` may give each piece fewer rotations; only for a proof may they lack that symmetry. The
/// puzzle must outlive the space.
std::unique_ptr<Space> make_rotation_space(const Puzzle& puzzle, Goal goal, const Budget& budget,
                                           std::span<const RotationSet> kept = {});

}  // namespace insanity

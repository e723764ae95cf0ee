#pragma once

#include "puzzle/rules.hpp"
#include "search/space.hpp"

namespace insanity {

/// The space of `cover`: a rotation for each piece, of any shape. Of rotations that look alike, a
/// leaf has the first. Unless the goal is a proof, one piece is kept from turning the whole tower.
/// `kept` may give each piece fewer rotations; only for a proof may they lack that symmetry. The
/// puzzle must outlive the space.
std::unique_ptr<Space> make_rotation_space(const Puzzle& puzzle, Goal goal, const Budget& budget,
                                           std::span<const RotationSet> kept = {});

}  // namespace insanity

#pragma once

#include "insanity/puzzle.hpp"
#include "puzzle/refutation.hpp"

// A rule takes rotations from a piece. It speaks only of a color on a side, so rotations that look
// alike go or stay together, and the rules for one side say nothing of another.
namespace insanity {

/// A bit for each rotation.
using RotationSet = std::uint32_t;

/// Such as `require 3:front=R`.
std::string describe(const Rule& rule);

/// The first rule that a piece breaks in this rotation, or null.
const Rule* broken_rule(const Puzzle& puzzle, std::size_t piece, Rotation rotation);

RotationSet allowed_rotations(const Puzzle& puzzle, std::size_t piece);

/// Why there is no tower, if the rules contradict a piece or each other.
std::optional<Refutation> refute_by_rules(const Puzzle& puzzle);

/// Throws `InputError` if there are any, since the question `what` would ignore them.
void refuse_rules(const Puzzle& puzzle, std::string_view what);

}  // namespace insanity

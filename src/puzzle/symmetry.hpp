#pragma once

#include <vector>

#include <functional>
#include "insanity/puzzle.hpp"
#include "puzzle/rules.hpp"

namespace insanity {

/// The first rotation for each set of faces that a piece can show: three for a cube. Turning or
/// inverting a whole tower brings any one of its pieces to exactly one of these.
std::vector<Rotation> rotations_up_to_symmetry(const Shape& shape);

RotationSet rotation_set(std::span<const Rotation> rotations);

/// The rotations that keep the same faces shown. Applied to the whole tower, each brings the side
/// `face_at(rotation, side)` to `side`. There are 8 for cubes.
std::vector<Rotation> tower_symmetries(const Shape& shape);

/// What a piece's rotation becomes when a symmetry turns the whole tower.
Rotation turned(const Shape& shape, Rotation rotation, Rotation symmetry);

/// Turns a whole tower so that each piece has one of its `allowed` rotations, and tells if it can.
bool turn_to_obey(const Shape& shape, const std::function<RotationSet(std::size_t)>& allowed,
                  Tower& tower);

/// The colors that a tower shows, cube by cube, for whichever symmetry gives the least such list.
/// Under rules, it stays as it stands.
std::vector<Color> least_look(const Puzzle& puzzle, const Tower& tower);

/// The colors that a tower shows, cube by cube, after a symmetry.
std::vector<Color> look_of(const Puzzle& puzzle, const Tower& tower, Rotation symmetry = 0);

}  // namespace insanity

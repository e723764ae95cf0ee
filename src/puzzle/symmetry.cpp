#include "puzzle/symmetry.hpp"

#include <algorithm>
#include <set>

namespace insanity {

namespace {

unsigned shown_faces(const Shape& shape, Rotation rotation) {
  unsigned shown = 0;
  for (std::size_t side = 0; side < shape.side_count(); ++side)
    shown |= 1U << shape.face_at(rotation, side);
  return shown;
}

template <typename Keep>
std::vector<Rotation> rotations_where(const Shape& shape, const Keep& keep) {
  std::vector<Rotation> rotations;
  for (std::size_t index = 0; index < shape.rotation_count(); ++index) {
    const auto rotation = static_cast<Rotation>(index);
    if (keep(shown_faces(shape, rotation))) rotations.push_back(rotation);
  }
  return rotations;
}

}  // namespace

std::vector<Rotation> rotations_up_to_symmetry(const Shape& shape) {
  std::set<unsigned> seen;
  return rotations_where(shape, [&](unsigned shown) { return seen.insert(shown).second; });
}

RotationSet rotation_set(std::span<const Rotation> rotations) {
  RotationSet set = 0;
  for (const Rotation rotation : rotations) set |= 1U << rotation;
  return set;
}

std::vector<Rotation> tower_symmetries(const Shape& shape) {
  return rotations_where(shape, [&](unsigned shown) { return shown == shown_faces(shape, 0); });
}

// The faces at the first three positions tell all rotations apart.
Rotation turned(const Shape& shape, Rotation rotation, Rotation symmetry) {
  Rotation result = 0;
  for (std::size_t position = 0; position < 3;) {
    if (shape.face_at(result, position) ==
        shape.face_at(rotation, shape.face_at(symmetry, position))) {
      ++position;
    } else {
      ++result;
      position = 0;
    }
  }
  return result;
}

bool turn_to_obey(const Shape& shape, const std::function<RotationSet(std::size_t)>& allowed,
                  Tower& tower) {
  for (const Rotation symmetry : tower_symmetries(shape)) {
    Tower other;
    for (const Rotation rotation : tower) {
      const Rotation own = turned(shape, rotation, symmetry);
      if (((allowed(other.size()) >> own) & 1) == 0) break;
      other.push_back(own);
    }
    if (other.size() < tower.size()) continue;
    tower = std::move(other);
    return true;
  }
  return false;
}

std::vector<Color> look_of(const Puzzle& puzzle, const Tower& tower, Rotation symmetry) {
  const Shape& shape = puzzle.shape();
  std::vector<Color> look;
  look.reserve(tower.size() * shape.side_count());
  for (std::size_t cube = 0; cube < tower.size(); ++cube) {
    for (std::size_t side = 0; side < shape.side_count(); ++side) {
      look.push_back(puzzle.color_at(cube, tower[cube], shape.face_at(symmetry, side)));
    }
  }
  return look;
}

std::vector<Color> least_look(const Puzzle& puzzle, const Tower& tower) {
  std::vector<Color> least = look_of(puzzle, tower);
  if (puzzle.ruled()) return least;
  for (const Rotation symmetry : tower_symmetries(puzzle.shape())) {
    least = std::min(least, look_of(puzzle, tower, symmetry));
  }
  return least;
}

}  // namespace insanity

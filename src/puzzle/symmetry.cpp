#include "puzzle/symmetry.hpp"

#include <set>

namespace insanity {

std::vector<Rotation> rotations_up_to_symmetry(const Shape& shape) {
  std::vector<Rotation> rotations;
  std::set<unsigned> seen;
  for (std::size_t index = 0; index < shape.rotation_count(); ++index) {
    const auto rotation = static_cast<Rotation>(index);
    unsigned shown = 0;
    for (std::size_t side = 0; side < shape.side_count(); ++side) {
      shown |= 1U << shape.face_at(rotation, side);
    }
    if (seen.insert(shown).second) rotations.push_back(rotation);
  }
  return rotations;
}

}  // namespace insanity

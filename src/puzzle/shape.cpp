#include <utility>

#include <fmt/format.h>
#include "insanity/error.hpp"
#include "insanity/puzzle.hpp"

namespace insanity {
namespace {

/// Faces 2a and 2a + 1 are the two ends of axis a. Rotations are listed by the face in front, then
/// by the face at the left. The `orientation` encoding numbers its variables in this order, so
/// stored models depend on it.
std::vector<std::uint8_t> cube_rotations() {
  std::vector<std::uint8_t> faces;
  for (unsigned front = 0; front < 6; ++front) {
    for (unsigned left = 0; left < 6; ++left) {
      if (front / 2 == left / 2) continue;
      // Exchanging two axes and reversing one are both reflections. The top evens their number.
      const unsigned exchanged = left / 2 == ((front / 2) + 1) % 3 ? 0 : 1;
      const unsigned top_axis = 3 - (front / 2) - (left / 2);
      const unsigned top = (2 * top_axis) + ((exchanged + front + left) % 2);
      for (const unsigned face : {front, front ^ 1U, left, left ^ 1U, top, top ^ 1U}) {
        faces.push_back(static_cast<std::uint8_t>(face));
      }
    }
  }
  return faces;
}

}  // namespace

Shape::Shape(std::vector<std::string> position_names, std::size_t side_count,
             std::vector<std::uint8_t> faces)
    : position_names_(std::move(position_names)),
      side_count_(side_count),
      faces_(std::move(faces)) {}

const Shape& Shape::cube() {
  static const Shape shape({"front", "back", "left", "right", "top", "bottom"}, 4,
                           cube_rotations());
  return shape;
}

// Rotation r < K brings face r to the first side, and r >= K does so with the prism turned over.
Shape Shape::prism(std::size_t sides, bool flips) {
  if (sides < 3 || sides > 12) {
    throw InputError(fmt::format("a prism has from 3 to 12 sides, not {}", sides));
  }
  std::vector<std::string> names(sides);
  std::vector<std::uint8_t> faces;
  for (std::size_t side = 0; side < sides; ++side) names[side] = fmt::format("side{}", side + 1);
  for (std::size_t rotation = 0; rotation < (flips ? 2 * sides : sides); ++rotation) {
    for (std::size_t side = 0; side < sides; ++side) {
      faces.push_back(static_cast<std::uint8_t>(
          (rotation < sides ? rotation + side : rotation - side) % sides));
    }
  }
  return {std::move(names), sides, std::move(faces)};
}

std::string Shape::name() const {
  if (is_cube()) return "cube";
  return fmt::format("prism:{}{}", side_count_, rotation_count() == side_count_ ? " no-flip" : "");
}

}  // namespace insanity

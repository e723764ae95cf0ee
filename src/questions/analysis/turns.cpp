#include "questions/analysis/turns.hpp"

#include <algorithm>

namespace insanity {
namespace {

/// The front to the left, right, top or bottom, and the top to the left or right.
constexpr std::array<Turn, 6> quarter_turns{
    {{0, 0, 2}, {0, 0, 3}, {0, 0, 4}, {0, 0, 5}, {0, 4, 2}, {0, 4, 3}}};

}  // namespace

Rotation turned(const Shape& shape, Rotation before, Turn turn) {
  // Two neighboring faces settle a rotation: the one that is moved, and one that stays or follows.
  Turn other;
  if (shape.is_cube()) {
    other.from = other.to = 2 * (3 - (turn.from / 2) - (turn.to / 2));
  } else if (!turn.flips) {
    other = {.from = (turn.from + 1) % shape.side_count(), .to = turn.to + 1};
  }
  Rotation after = 0;
  while (shape.face_at(after, turn.to) != shape.face_at(before, turn.from) ||
         shape.face_at(after, other.to) != shape.face_at(before, other.from)) {
    ++after;
  }
  return after;
}

TurnTable::TurnTable() {
  constexpr std::uint8_t farthest = 3;
  for (Rotation from = 0; from < rotations; ++from) {
    std::ranges::transform(quarter_turns, after_[from].begin(),
                           [&](Turn turn) { return turned(Shape::cube(), from, turn); });
    distances_[from].fill(farthest);
    for (const Rotation near : after_[from]) {
      for (const Turn turn : quarter_turns) distances_[from][turned(Shape::cube(), near, turn)] = 2;
    }
    for (const Rotation near : after_[from]) distances_[from][near] = 1;
    distances_[from][from] = 0;
  }
}

std::vector<Turn> TurnTable::way_to(std::size_t cube, Rotation goal) const {
  std::vector<Turn> way;
  for (Rotation now = 0; now != goal;) {
    const auto* next = std::ranges::min_element(
        after_[now], {}, [&](Rotation near) { return distances_[goal][near]; });
    way.push_back(quarter_turns[next - after_[now].begin()]);
    way.back().cube = cube;
    now = *next;
  }
  return way;
}

std::vector<Turn> way_to(const Shape& shape, std::size_t cube, Rotation goal) {
  static const TurnTable table;
  if (shape.is_cube()) return table.way_to(cube, goal);
  const std::size_t sides = shape.side_count();
  const std::size_t first = shape.face_at(goal, 0);
  std::vector<Turn> way(std::min(first, sides - first),
                        {.cube = cube, .from = 2 * first <= sides ? 1 : sides - 1, .to = 0});
  if (goal >= sides) way.push_back({.cube = cube, .from = 1, .to = sides - 1, .flips = true});
  return way;
}

std::vector<Turn> way_to(const Shape& shape, const Tower& tower) {
  std::vector<Turn> turns;
  for (std::size_t cube = 0; cube < tower.size(); ++cube)
    std::ranges::copy(way_to(shape, cube, tower[cube]), std::back_inserter(turns));
  return turns;
}

}  // namespace insanity

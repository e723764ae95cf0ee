#include "questions/obstacle/contacts.hpp"

#include <algorithm>
#include <utility>

namespace insanity::obstacle {

Contacts::Contacts(const Component& component)
    : component_(component),
      roles_(component.cubes.size(), Role::free),
      chosen_faces_(component.painted.size()),
      live_faces_(component.painted.size()),
      base_(roles_.size()) {
  for (Piece piece = 0; piece < roles_.size(); ++piece) {
    const auto faces = component.placements.faces(piece);
    for (const Color color : faces) {
      ++live_faces_[color];
      base_[piece] += 1 + static_cast<int>(std::ranges::count(faces, color));
    }
  }
}

void Contacts::set_role(Piece piece, Role role) {
  const Role old = std::exchange(roles_[piece], role);
  const int chosen = (role == Role::chosen ? 1 : 0) - (old == Role::chosen ? 1 : 0);
  const int live = (old == Role::barred ? 1 : 0) - (role == Role::barred ? 1 : 0);
  for (const Color color : component_.placements.faces(piece)) {
    chosen_faces_[color] += chosen;
    live_faces_[color] += live;
  }
}

}  // namespace insanity::obstacle

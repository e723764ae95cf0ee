#pragma once

#include <span>
#include <vector>

#include "questions/obstacle/component.hpp"

namespace insanity::obstacle {

/// The pieces' roles, and their *contacts*: pairs of faces of one color, on two pieces. A contact
/// rules out at most one in F of a piece's rotations, if it has F faces. So with fewer than F, the
/// piece fits on any tower of the others, and each piece of a minimal obstacle has F contacts in
/// it. The component must outlive this.
class Contacts {
 public:
  explicit Contacts(const Component& component);

  [[nodiscard]] std::span<const Role> roles() const { return roles_; }
  void set_role(Piece piece, Role role);

  /// The contacts that a chosen piece needs beyond those with other chosen pieces.
  [[nodiscard]] int deficit(Piece piece) const { return -surplus(piece, chosen_faces_); }
  /// The contacts that a piece could spare if all free pieces were chosen. It is not barred.
  [[nodiscard]] int slack(Piece piece) const { return surplus(piece, live_faces_); }

  /// Calls `visit` with the other piece of each contact with a free one.
  void for_each_contact(Piece piece, const auto& visit) const {
    for (const Color color : component_.placements.faces(piece)) {
      for (const Piece other : component_.painted[color]) {
        if (roles_[other] == Role::free) visit(other);
      }
    }
  }

  /// Calls `visit` with each free piece that may lack contacts since this one was barred.
  void for_each_weakened(Piece piece, const auto& visit) const {
    const auto faces = component_.placements.faces(piece);
    for (const Color color : faces) {
      // One color on more faces than that gives each of its pieces enough.
      if (live_faces_[color] > std::ssize(faces)) continue;
      for (const Piece other : component_.painted[color]) {
        if (roles_[other] == Role::free) visit(other);
      }
    }
  }

 private:
  [[nodiscard]] int surplus(Piece piece, const std::vector<int>& faces_by_color) const {
    int sum = -base_[piece];
    for (const Color color : component_.placements.faces(piece)) sum += faces_by_color[color];
    return sum;
  }

  const Component& component_;
  std::vector<Role> roles_;
  /// For each color, its faces on chosen pieces, and on those that are not barred.
  std::vector<int> chosen_faces_;
  std::vector<int> live_faces_;
  /// For each piece, F and the pairs of its own faces that have one color.
  std::vector<int> base_;
};

}  // namespace insanity::obstacle

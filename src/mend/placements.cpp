#include "mend/placements.hpp"

#include <algorithm>
#include <map>

#include "puzzle/factor_pair.hpp"

namespace insanity::mend {

Placements::Placements(const Puzzle& puzzle, Remedy remedy)
    : puzzle_(puzzle),
      remedy_(remedy),
      sides_(puzzle.shape().side_count()),
      groups_(puzzle.shape().is_cube() ? 2 : sides_) {
  const Shape& shape = puzzle.shape();
  std::map<std::vector<Shown>, Option> options;
  std::vector<unsigned> faces_shown;
  for (Rotation rotation = 0; rotation < static_cast<Rotation>(shape.rotation_count());
       ++rotation) {
    std::vector<Shown> shown;
    unsigned faces = 0;
    for (std::size_t side = 0; side < sides_; ++side) {
      shown.push_back({static_cast<std::uint8_t>(shape.face_at(rotation, side)),
                       static_cast<std::uint8_t>(side * groups_ / sides_)});
      faces |= 1U << shown.back().face;
    }
    std::ranges::sort(shown);
    const auto [known, is_new] = options.try_emplace(shown, left_out());
    option_of_.push_back(known->second);
    if (!is_new) continue;
    rotations_.push_back(rotation);
    shown_.insert(shown_.end(), shown.begin(), shown.end());
    faces_shown.push_back(faces);
  }
  faces_shown.push_back(0);
  for (const unsigned own : faces_shown) {
    OptionSet& same = showing_same_.emplace_back();
    for (std::size_t other = 0; other < faces_shown.size(); ++other)
      same |= faces_shown[other] == own ? 1U << other : 0;
  }
}

Layout Placements::layout_of(const Tower& rotations) const {
  Layout layout(rotations.size());
  std::ranges::transform(rotations, layout.begin(),
                         [&](Rotation rotation) { return option_of_[rotation]; });
  return layout;
}

Stack Placements::stack_of(const Layout& layout) const {
  Stack stack;
  for (std::size_t piece = 0; piece < layout.size(); ++piece) {
    if (layout[piece] == left_out()) continue;
    stack.cubes.push_back(piece);
    stack.rotations.push_back(rotations_[layout[piece]]);
  }
  if (!puzzle_.shape().is_cube()) return stack;
  std::vector<Edge> edges;
  for (const std::size_t cube : stack.cubes) {
    const auto faces = puzzle_.faces(cube);
    edges.insert(edges.end(), {{faces[0], faces[1]}, {faces[2], faces[3]}, {faces[4], faces[5]}});
  }
  stack.rotations =
      build_tower(PairGraph(std::move(edges), puzzle_.color_count()), factors_of(stack.rotations));
  return stack;
}

Loads::Loads(const Placements& placements, std::size_t pieces)
    : placements_(&placements),
      room_(placements.room()),
      layout_(pieces),
      loads_(placements.slots()) {}

Loads::Loads(const Placements& placements, const Layout& layout)
    : Loads(placements, layout.size()) {
  for (std::size_t piece = 0; piece < layout.size(); ++piece) place(piece, layout[piece]);
}

}  // namespace insanity::mend

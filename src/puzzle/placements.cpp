#include "puzzle/placements.hpp"

#include <algorithm>
#include <map>

namespace insanity {

Placements::Placements(const Puzzle& puzzle, Remedy remedy)
    : Placements(puzzle.shape(), puzzle.color_count(), remedy) {
  faces_ = puzzle.faces();
  // Of the prisms that have no graph, each rotation is an option.
  for (std::size_t piece = 0; puzzle.ruled() && piece < puzzle.cube_count(); ++piece)
    allowed_.push_back(allowed_rotations(puzzle, piece));
}

Placements::Placements(const PairGraph& graph)
    : Placements(Shape::cube(), graph.color_count(), Remedy::repaint) {
  of_prisms_ = graph.of_prisms();
  for (EdgeId id = 0; id < graph.edge_count(); ++id)
    faces_.insert(faces_.end(), {graph.edge(id).a, graph.edge(id).b});
  const Roles roles(graph);
  const FactorPair options = factors_of(rotations_);
  for (std::size_t cube = 0; cube < graph.cube_count(); ++cube) {
    if (graph.ruled()) rotations_left_.push_back(graph.allowed(cube));
    OptionSet& allowed = allowed_.emplace_back();
    for (unsigned option = 0; const auto [front, left] : options) {
      const bool live =
          !graph.edge(edge_id(cube, front)).dead() && !graph.edge(edge_id(cube, left)).dead();
      if (live && (graph.allowed(cube) & roles.front[front] & roles.hidden[3 - front - left]) != 0)
        allowed |= 1U << option;
      ++option;
    }
  }
}

Placements::Placements(Shape shape, std::size_t colors, Remedy remedy)
    : shape_(std::move(shape)),
      colors_(colors),
      remedy_(remedy),
      face_count_(shape_.face_count()),
      sides_(shape_.side_count()),
      groups_(has_pair_graph(shape_) ? 2 : sides_) {
  std::map<std::vector<Shown>, Option> options;
  std::vector<unsigned> faces_shown;
  for (Rotation rotation = 0; rotation < static_cast<Rotation>(shape_.rotation_count());
       ++rotation) {
    std::vector<Shown> shown;
    unsigned faces = 0;
    for (std::size_t side = 0; side < sides_; ++side) {
      shown.push_back({static_cast<std::uint8_t>(shape_.face_at(rotation, side)),
                       static_cast<std::uint8_t>(shape_.is_cube() ? side / 2 : side % groups_)});
      faces |= 1U << shown.back().face;
    }
    std::ranges::sort(shown);
    // The two faces of an axis come in a row.
    if (groups_ < sides_ && !shape_.is_cube()) std::swap(shown[1], shown[2]);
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

Layout Placements::layout_of(const FactorPair& factors) const {
  const FactorPair options = factors_of(rotations_);
  Layout layout(factors.size());
  std::ranges::transform(factors, layout.begin(), [&](Axes axes) {
    return static_cast<Option>(std::ranges::find(options, axes) - options.begin());
  });
  return layout;
}

Stack Placements::stack_of(const Layout& layout) const {
  Stack stack;
  for (std::size_t piece = 0; piece < layout.size(); ++piece) {
    if (layout[piece] == left_out()) continue;
    stack.cubes.push_back(piece);
    stack.rotations.push_back(rotations_[layout[piece]]);
  }
  if (groups_ == sides_) return stack;
  std::vector<Edge> edges;
  FactorPair factors = factors_of(stack.rotations);
  for (std::size_t place = 0; place < factors.size(); ++place) {
    const auto own = faces(stack.cubes[place]);
    if (shape_.is_cube()) {
      edges.insert(edges.end(), {{own[0], own[1]}, {own[2], own[3]}, {own[4], own[5]}});
    } else {
      edges.insert(edges.end(), {{own[0], own[2]}, {own[1], own[3]}, {}});
      factors[place] = shape_.face_at(stack.rotations[place], 0) % 2 == 0 ? Axes{0, 1} : Axes{1, 0};
    }
  }
  stack.rotations = build_tower(
      PairGraph(std::move(edges), colors_, of_prisms_ || !shape_.is_cube(), rotations_left_),
      factors);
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

}  // namespace insanity

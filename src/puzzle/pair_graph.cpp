#include "puzzle/pair_graph.hpp"

#include <algorithm>
#include <utility>

namespace insanity {
namespace {

std::int64_t most_shown(const PairGraph& graph, Color color) {
  return std::min<std::int64_t>(std::ssize(graph.ends(color)), cube_sides);
}

std::vector<Edge> edges_of(const Puzzle& puzzle) {
  std::vector<Edge> edges;
  edges.reserve(3 * puzzle.cube_count());
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    const auto faces = puzzle.faces(cube);
    if (!puzzle.shape().is_cube()) {
      edges.insert(edges.end(), {{faces[0], faces[2]}, {faces[1], faces[3]}, {}});
      continue;
    }
    for (std::size_t face = 0; face < faces.size(); face += 2) {
      edges.push_back({.a = faces[face], .b = faces[face + 1]});
    }
  }
  return edges;
}

}  // namespace

PairGraph::PairGraph(const Puzzle& puzzle)
    : PairGraph(edges_of(puzzle), puzzle.color_count(), !puzzle.shape().is_cube()) {
  for (std::size_t cube = 0; puzzle.ruled() && cube < cube_count(); ++cube)
    allowed_.push_back(allowed_rotations(puzzle, cube));
}

PairGraph::PairGraph(std::vector<Edge> edges, std::size_t color_count, bool of_prisms,
                     std::vector<RotationSet> allowed)
    : edges_(std::move(edges)),
      ends_(color_count,
            [this](auto add) {
              for (EdgeId id = 0; id < edges_.size(); ++id) {
                if (edges_[id].dead()) continue;
                add(edges_[id].a, id);
                add(edges_[id].b, id);
              }
            }),
      of_prisms_(of_prisms),
      allowed_(std::move(allowed)) {
  for (Color color = 0; color < color_count; ++color) spare_faces_ += most_shown(*this, color);
  spare_faces_ -= cube_sides * static_cast<std::int64_t>(cube_count());
}

std::size_t PairGraph::least_shown(Color color) const {
  return std::max<std::int64_t>(0,
                                most_shown(*this, color) - std::max<std::int64_t>(0, spare_faces_));
}

bool PairGraph::three_factors() const {
  for (Color color = 0; color < color_count(); ++color) {
    if (ends(color).size() != 6) return false;
  }
  return color_count() == cube_count();
}

PairGraph PairGraph::hiding(std::span<const EdgeId> hidden) const {
  std::vector<Edge> edges = edges_;
  for (const EdgeId id : hidden) edges[id] = {};
  return {std::move(edges), color_count(), of_prisms_, allowed_};
}

}  // namespace insanity

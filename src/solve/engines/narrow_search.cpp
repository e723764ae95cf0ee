#include "solve/engines/methods.hpp"

#include <algorithm>
#include <set>

#include "puzzle/factor_pair.hpp"
#include "puzzle/pieces.hpp"
#include "search/rotations/rotation_space.hpp"
#include "solve/engines/search_engine.hpp"

namespace insanity {
namespace {

/// The graph's pieces. Each dead face has a color of its own, which is then kept out of sight.
Puzzle pieces_of(const PairGraph& graph) {
  std::vector<Color> faces;
  auto colors = static_cast<Color>(graph.color_count());
  for (EdgeId id = 0; id < graph.edge_count(); id += 3) {
    const auto [front, left, top] =
        std::tuple(graph.edge(id), graph.edge(id + 1), graph.edge(id + 2));
    if (graph.of_prisms()) {
      faces.insert(faces.end(), {front.a, left.a, front.b, left.b});
      continue;
    }
    for (const Color color : {front.a, front.b, left.a, left.b, top.a, top.b})
      faces.push_back(color == Edge::no_color ? colors++ : color);
  }
  return named_by_numbers(std::move(faces), colors,
                          graph.of_prisms() ? Shape::prism(cube_sides) : Shape::cube());
}

std::vector<RotationSet> rotations_left(const PairGraph& graph) {
  const Roles roles(graph);
  std::vector<RotationSet> left;
  for (EdgeId id = 0; id < graph.edge_count(); ++id) {
    if (slot_of(id) == 0) left.push_back(graph.allowed(cube_of(id)));
    if (graph.edge(id).dead()) left.back() &= roles.hidden[slot_of(id)];
  }
  return left;
}

class NarrowSearch : public Decider {
 public:
  NarrowSearch(const PairGraph& graph, std::uint64_t seed, const Budget& budget)
      : pieces_(pieces_of(graph)),
        search_(make_rotation_space(pieces_, graph.ruled() ? Goal::proof : Goal::any, budget,
                                    rotations_left(graph)),
                seed, budget) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    promise_ = std::max(promise_ * tuning::narrow_decay, tuning::least_promise);
    return search_.advance(effort, budget);
  }

  /// It gets through soon or never.
  [[nodiscard]] Outlook outlook() const override { return {.promise = promise_}; }

 private:
  Puzzle pieces_;
  SearchDecider search_;
  double promise_ = 1;
};

}  // namespace

bool is_narrow(const PairGraph& graph) {
  const std::size_t sample = std::min(tuning::narrow_sample, graph.cube_count() / 3);
  std::vector<std::uint32_t> cubes{0};
  std::set<Color> colors;
  for (std::size_t next = 0; next < std::min(sample, cubes.size()); ++next) {
    for (unsigned end = 0; end < 6; ++end) {
      const Edge& edge = graph.edge(edge_id(cubes[next], end / 2));
      const Color color = end % 2 == 0 ? edge.a : edge.b;
      if (edge.dead() || !colors.insert(color).second) continue;
      for (const EdgeId other : graph.ends(color)) {
        if (cubes.size() < sample && std::ranges::count(cubes, cube_of(other)) == 0)
          cubes.push_back(cube_of(other));
      }
    }
  }
  return sample > 0 && colors.size() <= tuning::narrow_colors_per_cube * sample;
}

std::unique_ptr<Decider> make_narrow_search(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget) {
  return std::make_unique<NarrowSearch>(graph, seed, budget);
}

}  // namespace insanity

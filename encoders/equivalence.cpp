#include "encoders/equivalence.hpp"

#include <cstdlib>
#include <map>

namespace insanity {
namespace {

/// Union-find with parity, for equivalent-literal substitution. Invariant: in some tower, if there
/// is one, every cube agrees with its leader.
class Merger {
 public:
  explicit Merger(const PairGraph& graph)
      : graph_(graph), leaders_(graph.cube_count()), sizes_(graph.cube_count(), 1) {
    for (std::uint32_t cube = 0; cube < graph.cube_count(); ++cube) {
      for (unsigned slot = 0; slot < 3; ++slot) {
        const EdgeId id = edge_id(cube, slot);
        const Edge& next = graph.edge(sibling(id, 1));
        const Edge& last = graph.edge(sibling(id, 2));
        if (!graph.edge(id).dead() || next.dead() || last.dead()) continue;
        leaders_[cube] = Leader{.cube = next == last ? Leader::constant : cube};
      }
    }
  }

  /// A color that shows four ends has as many on one axis as on the other. With each bit as +1 or
  /// -1, that is a sum of zero, and a sum of two terms of one size ties their bits.
  bool merge_at(Color color) {
    if (graph_.ends(color).size() != 4) return false;
    std::map<std::uint32_t, int> terms;
    for (const EdgeId edge : graph_.ends(color)) {
      const auto leader = top_leader(cube_of(edge));
      if (!leader) return false;
      const bool earlier = slot_of(edge) == (graph_.edge(edge_id(cube_of(edge), 0)).dead() ? 1 : 0);
      terms[leader->cube] += earlier != leader->opposed ? 1 : -1;
    }
    std::erase_if(terms, [](const auto& term) { return term.second == 0; });
    if (terms.size() != 2) return false;
    // The constant is never among them, since a cube with equal edges adds both +1 and -1.
    std::uint32_t follower = terms.begin()->first;
    std::uint32_t leader = terms.rbegin()->first;
    const int its_factor = terms[follower];
    const int factor = terms[leader];
    if (std::abs(factor) != std::abs(its_factor)) return false;
    if (sizes_[leader] < sizes_[follower]) std::swap(leader, follower);
    sizes_[leader] += sizes_[follower];
    leaders_[follower] = Leader{.cube = leader, .opposed = factor == its_factor};
    return true;
  }

  [[nodiscard]] std::optional<Leader> top_leader(std::uint32_t cube) const {
    Leader top{.cube = cube};
    while (top.cube != Leader::constant) {
      const std::optional<Leader>& next = leaders_[top.cube];
      if (!next) return std::nullopt;
      if (next->cube == top.cube) break;
      top = {.cube = next->cube, .opposed = top.opposed != next->opposed};
    }
    return top;
  }

 private:
  const PairGraph& graph_;
  std::vector<std::optional<Leader>> leaders_;
  std::vector<std::uint32_t> sizes_;
};

}  // namespace

std::vector<std::optional<Leader>> equivalent_cubes(const PairGraph& graph, const Budget& budget) {
  Merger merger(graph);
  constexpr int max_rounds = 8;
  bool merged = true;
  for (int round = 0; merged && round < max_rounds; ++round) {
    merged = false;
    for (Color color = 0; color < graph.color_count(); ++color) {
      budget.check_rarely(color);
      merged = merger.merge_at(color) || merged;
    }
  }
  std::vector<std::optional<Leader>> leaders(graph.cube_count());
  for (std::uint32_t cube = 0; cube < leaders.size(); ++cube)
    leaders[cube] = merger.top_leader(cube);
  return leaders;
}

}  // namespace insanity

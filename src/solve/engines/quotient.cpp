#include "solve/engines/quotient.hpp"

#include <algorithm>
#include <numeric>

#include "support/random.hpp"

namespace insanity {
namespace {

using Hashes = std::vector<std::uint64_t>;

std::vector<Color> colors_of(const PairGraph& graph, std::uint32_t cube) {
  std::vector<Color> colors;
  colors.reserve(6);
  for (unsigned slot = 0; slot < 3; ++slot) {
    const Edge& edge = graph.edge(edge_id(cube, slot));
    if (!edge.dead()) colors.insert(colors.end(), {edge.a, edge.b});
  }
  return colors;
}

/// Color refinement with one cube individualized, as in nauty (McKay and Piperno, 2014): it names
/// the cubes and colors by how the graph looks from that cube. An automorphism that takes this cube
/// to another keeps the names, so once they all differ, two refinements spell it out.
class Refinement {
 public:
  Refinement(const PairGraph& graph, std::uint32_t start, std::optional<Color> marked, int rounds,
             const Budget& budget)
      : graph_(graph), cubes_(graph.cube_count()), colors_(graph.color_count()) {
    cubes_[start] = 1;
    nearest_first_.push_back({.index = start, .is_cube = true});
    const auto reach = [&](Hashes& names, std::uint32_t index, std::uint64_t distance) {
      if (names[index] != 0) return;
      names[index] = distance;
      nearest_first_.push_back({.index = index, .is_cube = &names == &cubes_});
    };
    for (std::size_t next = 0; next < nearest_first_.size();) {
      budget.check_rarely(next);
      const auto [index, is_cube] = nearest_first_[next++];
      if (!is_cube) {
        for (const EdgeId edge : graph.ends(index))
          reach(cubes_, cube_of(edge), colors_[index] + 1);
        continue;
      }
      for (const Color color : colors_of(graph, index)) reach(colors_, color, cubes_[index] + 1);
    }
    if (marked) colors_[*marked] = 1;
    for (int round = 0; round < rounds; ++round) refine(budget);
  }

  [[nodiscard]] const Hashes& colors() const { return colors_; }

  [[nodiscard]] Hashes edges() const {
    Hashes names(graph_.edge_count());
    for (EdgeId id = 0; id < names.size(); ++id) names[id] = cubes_[cube_of(id)] + pair_name(id);
    return names;
  }

  [[nodiscard]] std::uint64_t summary() const { return std::reduce(cubes_.begin(), cubes_.end()); }

 private:
  struct Vertex {
    std::uint32_t index;
    bool is_cube;
  };

  [[nodiscard]] std::uint64_t pair_name(EdgeId id) const {
    const Edge& edge = graph_.edge(id);
    return edge.dead() ? 0 : scramble(scramble(colors_[edge.a]) + scramble(colors_[edge.b]));
  }

  /// Renames outward and back, which carries news across the whole graph in linear time. No two
  /// neighbors are equally far, so the order among those that are does not matter.
  void refine(const Budget& budget) {
    const std::size_t count = nearest_first_.size();
    for (std::size_t step = 0; step < 2 * count; ++step) {
      budget.check_rarely(step);
      rename(nearest_first_[step < count ? step : (2 * count) - 1 - step]);
    }
  }

  void rename(Vertex vertex) {
    std::uint64_t& name = (vertex.is_cube ? cubes_ : colors_)[vertex.index];
    if (vertex.is_cube) {
      for (unsigned slot = 0; slot < 3; ++slot) name += pair_name(edge_id(vertex.index, slot));
    } else {
      for (const EdgeId edge : graph_.ends(vertex.index)) name += scramble(cubes_[cube_of(edge)]);
    }
    name = scramble(name);
  }

  const PairGraph& graph_;
  Hashes cubes_;
  Hashes colors_;
  std::vector<Vertex> nearest_first_;
};

/// Classes of numbers, each known by its least.
class Orbits {
 public:
  explicit Orbits(std::size_t size) : leaders_(size) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  /// These classes, with the numbers joined whose names have the same rank.
  [[nodiscard]] Orbits joined(const Hashes& names, const Hashes& other_names) const {
    Orbits orbits = *this;
    const auto these = ranked(names);
    const auto those = ranked(other_names);
    for (std::size_t rank = 0; rank < these.size(); ++rank) {
      const std::uint32_t one = orbits.leader(these[rank]);
      const std::uint32_t other = orbits.leader(those[rank]);
      orbits.leaders_[std::max(one, other)] = std::min(one, other);
    }
    return orbits;
  }

  /// For each number, how many classes have a smaller leader than its own.
  [[nodiscard]] std::vector<std::uint32_t> numbering() const {
    std::vector<std::uint32_t> numbers(leaders_.size());
    std::uint32_t classes = 0;
    for (std::uint32_t at = 0; at < numbers.size(); ++at)
      numbers[at] = leaders_[at] == at ? classes++ : numbers[leaders_[at]];
    return numbers;
  }

 private:
  static std::vector<std::uint32_t> ranked(const Hashes& names) {
    std::vector<std::uint32_t> order(names.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t at) { return names[at]; });
    return order;
  }

  std::uint32_t leader(std::uint32_t number) {
    while (leaders_[number] != number) number = leaders_[number] = leaders_[leaders_[number]];
    return number;
  }

  std::vector<std::uint32_t> leaders_;
};

/// Names are only hashes, so this checks what `Quotient` promises.
std::optional<Quotient> quotient_by(const PairGraph& graph, std::vector<EdgeId> images,
                                    const std::vector<Color>& colors) {
  std::vector<Edge> edges;
  for (EdgeId id = 0; id < images.size(); ++id) {
    const EdgeId next = images[sibling(id, 1)];
    if (next == images[id] || cube_of(next) != cube_of(images[id])) return std::nullopt;
    const Edge& edge = graph.edge(id);
    const Edge image = edge.dead() ? edge : Edge{.a = colors[edge.a], .b = colors[edge.b]};
    if (images[id] == edges.size()) edges.push_back(image);
    if (edges[images[id]] != image) return std::nullopt;
  }
  if (edges.size() == images.size()) return std::nullopt;
  PairGraph small(std::move(edges), std::ranges::max(colors) + 1);
  std::vector<EdgeId> ends;
  for (Color color = 0; color < colors.size(); ++color) {
    ends.clear();
    for (const EdgeId edge : graph.ends(color)) ends.push_back(images[edge]);
    std::ranges::sort(ends);
    if (!std::ranges::equal(ends, small.ends(colors[color]))) return std::nullopt;
  }
  return Quotient{.graph = std::move(small), .images = std::move(images)};
}

}  // namespace

std::optional<Quotient> find_quotient(const PairGraph& graph, std::uint64_t seed,
                                      const Budget& budget) {
  constexpr int tries = 6;                 // A few random elements nearly always generate a group.
  constexpr int refinements = 3;           // Each carries news across the whole graph and back.
  constexpr std::size_t small_enough = 4;  // A smaller quotient is less likely to have a tower.
  const std::vector<Color> first_colors = colors_of(graph, 0);
  if (first_colors.empty()) return std::nullopt;
  // Seen from a cube alone, the graph may equal its mirror image. A marked color tells them apart.
  const Refinement unmarked(graph, 0, std::nullopt, 1, budget);
  std::optional<Refinement> first;
  Random random(seed);
  Orbits edges(graph.edge_count());
  Orbits colors(graph.color_count());
  std::optional<Quotient> quotient;
  for (int attempt = 0; attempt < tries; ++attempt) {
    const std::uint32_t cube = random.below(graph.cube_count());
    if (Refinement(graph, cube, std::nullopt, 1, budget).summary() != unmarked.summary()) continue;
    if (!first) first.emplace(graph, 0, first_colors.front(), refinements, budget);
    for (const Color marked : colors_of(graph, cube)) {
      const Refinement other(graph, cube, marked, refinements, budget);
      if (other.summary() != first->summary()) continue;
      Orbits fewer_edges = edges.joined(first->edges(), other.edges());
      budget.check();
      Orbits fewer_colors = colors.joined(first->colors(), other.colors());
      auto smaller = quotient_by(graph, fewer_edges.numbering(), fewer_colors.numbering());
      if (!smaller) continue;
      if (smaller->graph.cube_count() <= small_enough) return smaller;
      edges = std::move(fewer_edges);
      colors = std::move(fewer_colors);
      quotient = std::move(smaller);
      break;
    }
  }
  return quotient;
}

FactorPair lift_factors(const Quotient& quotient, const FactorPair& factors) {
  FactorPair lifted(quotient.images.size() / 3);
  for (EdgeId id = 0; id < quotient.images.size(); ++id) {
    const EdgeId image = quotient.images[id];
    for (const std::size_t axis : {0, 1}) {
      if (factors[cube_of(image)][axis] == slot_of(image)) lifted[cube_of(id)][axis] = slot_of(id);
    }
  }
  return lifted;
}

}  // namespace insanity

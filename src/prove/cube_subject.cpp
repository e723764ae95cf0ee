#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "prove/subject.hpp"
#include "search/pair_explorer.hpp"
#include "search/pair_search.hpp"
#include "search/parity_equations.hpp"
#include "search/propagator.hpp"

// The graph engine's search, without its symmetry breaking, for which the checker has no rule.
namespace insanity::proof {
namespace {

constexpr std::size_t front = 0;
constexpr std::size_t top = 4;

std::optional<EdgeId> open_edge_at(const PairGraph& graph, const DegreeBounds& bounds,
                                   Color color) {
  for (const EdgeId edge : graph.ends(color)) {
    const SlotSet allowed = bounds.allowed[cube_of(edge)];
    if (several(allowed) && (allowed & only(slot_of(edge))) != 0) return edge;
  }
  return std::nullopt;
}

class CubeSubject : public Subject {
 public:
  CubeSubject(const Puzzle& puzzle, const Part& part, Script& root, const Budget& budget)
      : shape_(puzzle.shape()),
        whole_(puzzle),
        cubes_(part.cubes),
        graph_(std::get<PairGraph>(part.pieces)),
        colors_(find_colors()),
        problem_(graph_, hidden_bounds_for(graph_, Goal::every), budget,
                 [&](std::span<const std::int64_t> own) {
                   std::vector<std::int64_t> weights(puzzle.color_count());
                   for (Color color = 0; color < own.size(); ++color)
                     weights[colors_[color]] = own[color];
                   root.weigh(weights);
                 }) {
    // The lanes take their bounds from what is left now.
    root.view(1);
    std::iota(own_rotations_.begin(), own_rotations_.end(), 0);
    own_rotations_ = as_tower_of(shape_, own_rotations_);
    for (EdgeId edge = 0; edge < graph_.edge_count(); ++edge)
      hiding_.push_back(rotations_with(edge, top));
  }

  [[nodiscard]] std::unique_ptr<Explorer> explore() const override { return problem_.explore(); }

  [[nodiscard]] std::size_t case_count() const override {
    // The hardest trees double about every four cubes, and this leaves some thousand nodes a case.
    constexpr double cubes_per_doubling = 4;
    constexpr double cubes_of_one_case = 32;
    constexpr double cases_of_costly_nodes = 64;
    const auto open = static_cast<double>(problem_.open_cubes());
    if (open > SelectionProblem::few_open_cubes) return cases_of_costly_nodes;
    return static_cast<std::size_t>(
        std::min(std::ldexp(1, static_cast<int>((open - cubes_of_one_case) / cubes_per_doubling)),
                 double{most_pieces}));
  }

  [[nodiscard]] Choice choice_of(EdgeId edge) const override {
    return {cubes_[cube_of(edge)], hiding_[edge]};
  }
  [[nodiscard]] std::span<const Color> colors() const override { return colors_; }

  std::optional<Tower> finish(const Selection& hidden, Script& script,
                              const Budget& budget) const override {
    script.view(2);
    DegreeBounds bounds = split_bounds(graph_, hidden);
    merge_equal_edges(graph_, bounds);
    Propagator state(graph_, std::move(bounds));
    bool by_parity = graph_.cube_count() > most_cubes_without_parity;
    std::vector<std::pair<std::size_t, EdgeId>> waiting;
    for (std::size_t nodes = 0;; budget.check_rarely(++nodes)) {
      std::optional<EdgeId> edge;
      const bool refuted =
          !state.consistent() ||
          (by_parity && refute_by_parity(state.bounds(), script, edge, by_parity, budget));
      if (refuted) {
        script.step(Step::close);
        if (waiting.empty()) return std::nullopt;
        state.undo(waiting.back().first);
        state.decide(waiting.back().second, false);
        waiting.pop_back();
        continue;
      }
      if (!edge) edge = state.choose_edge();
      if (!edge)
        return as_tower_of(
            shape_,
            build_tower(graph_, factor_pair_of(selection_of(state.bounds().allowed), hidden)));
      script.split({cubes_[cube_of(*edge)], rotations_with(*edge, front)});
      waiting.emplace_back(state.mark(), *edge);
      state.decide(*edge, true);
    }
  }

 private:
  [[nodiscard]] const Edge& written(EdgeId edge) const {
    return whole_.edge(edge_id(cubes_[cube_of(edge)], slot_of(edge)));
  }

  [[nodiscard]] std::vector<Color> find_colors() const {
    std::vector<Color> colors(graph_.color_count());
    for (EdgeId edge = 0; edge < graph_.edge_count(); ++edge) {
      if (graph_.edge(edge).dead()) continue;
      colors[graph_.edge(edge).a] = written(edge).a;
      colors[graph_.edge(edge).b] = written(edge).b;
    }
    return colors;
  }

  /// The rotations that bring the edge, or one that equals it, to a position.
  [[nodiscard]] Mask rotations_with(EdgeId edge, std::size_t position) const {
    Mask mask = 0;
    for (std::size_t rotation = 0; rotation < Shape::cube().rotation_count(); ++rotation) {
      const auto slot =
          static_cast<Slot>(Shape::cube().face_at(static_cast<Rotation>(rotation), position) / 2);
      const bool possible =
          shape_.is_cube() || Shape::cube().face_at(static_cast<Rotation>(rotation), top) >= top;
      if (possible && written(edge_id(cube_of(edge), slot)) == written(edge))
        mask |= Mask{1} << own_rotations_[rotation];
    }
    return mask;
  }

  /// Writes a parity step if the equations have no solution. If they have one, it breaks some
  /// color's bound or is a tower, and `edge` is set to an open one at that color: a few splits
  /// there leave only contradictions. `by_parity` is cleared if the equations leave too much open.
  bool refute_by_parity(const DegreeBounds& bounds, Script& script, std::optional<EdgeId>& edge,
                        bool& by_parity, const Budget& budget) const {
    budget.check();
    const ParityEquations equations(graph_, bounds);
    const auto kernel = gf2::find_kernel(equations.rows(), graph_.cube_count() + 1, false, budget);
    if (kernel && ParityEquations::solvable(*kernel)) {
      const Selection solution = ParityEquations::selection(bounds, *kernel, 1);
      for (Color color = 0; color < graph_.color_count() && !edge; ++color) {
        const auto ends = std::ranges::count_if(
            graph_.ends(color), [&](EdgeId end) { return solution[cube_of(end)] == slot_of(end); });
        if (ends < bounds.ranges[color].least || ends > bounds.ranges[color].most)
          edge = open_edge_at(graph_, bounds, color);
      }
      return false;
    }
    const auto contradiction = kernel ? equations.find_contradiction(budget) : std::nullopt;
    by_parity = contradiction.has_value();
    if (!contradiction) return false;
    std::vector<std::size_t> colors;
    for (const Color color : *contradiction) colors.push_back(colors_[color]);
    std::ranges::sort(colors);
    script.set(Step::parity, colors);
    return true;
  }

  const Shape& shape_;
  PairGraph whole_;
  std::span<const std::size_t> cubes_;
  const PairGraph& graph_;
  std::vector<Color> colors_;
  SelectionProblem problem_;
  /// For each rotation of a cube, that of the piece.
  Tower own_rotations_ = Tower(Shape::cube().rotation_count());
  /// For each edge, the rotations that hide it.
  std::vector<Mask> hiding_;
};

}  // namespace

std::unique_ptr<Subject> make_cube_subject(const Puzzle& puzzle, const Part& part, Script& root,
                                           const Budget& budget) {
  return std::make_unique<CubeSubject>(puzzle, part, root, budget);
}

}  // namespace insanity::proof

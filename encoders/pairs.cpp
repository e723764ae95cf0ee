#include "encoders/pairs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "puzzle/factor_pair.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

using sat::Lit;

/// Calls `visit` with each triple of a cube's variables of which exactly one is true.
template <typename Visit>
void for_each_triple(std::size_t cube, const Visit& visit) {
  const EdgeId first = edge_id(cube, 0);
  for (unsigned k = 0; k < 3; ++k) {
    visit(std::array{has_role(first + k, 0), has_role(first + k, 1), has_role(first + k, 2)});
    visit(std::array{has_role(first, k), has_role(first + 1, k), has_role(first + 2, k)});
  }
}

std::vector<Lit> ends_in_role(const PairGraph& graph, Color color, unsigned role) {
  std::vector<Lit> lits;
  lits.reserve(graph.ends(color).size());
  for (const EdgeId edge : graph.ends(color)) lits.push_back(has_role(edge, role));
  return lits;
}

Slot slot_in_role(const sat::Model& model, std::size_t cube, unsigned role) {
  Slot slot = 0;
  while (!model.holds(has_role(edge_id(cube, slot), role))) ++slot;
  return slot;
}

class PairsEncoder : public Encoder {
 public:
  PairsEncoder(PairGraph graph, Scope scope) : graph_(std::move(graph)), scope_(scope) {}

  [[nodiscard]] std::size_t primary_variables() const override { return 3 * graph_.edge_count(); }
  [[nodiscard]] std::vector<Lit> wishes() const override {
    return stacked_variables(primary_variables(), scope_.partial ? graph_.cube_count() : 0);
  }

  [[nodiscard]] std::vector<std::string> comments() const override {
    return {
        fmt::format("encoding pairs, {}, {}", count_of(graph_.cube_count(), "cube"),
                    count_of(graph_.color_count(), "color")),
        "variable 9*(c-1) + 3*(p-1) + r is true when pair p of cube c has role r",
        "pairs of opposite faces, as the cube is written: 1 front-back, 2 left-right, 3 top-bottom",
        "roles in the tower: 1 front-back, 2 left-right, 3 hidden"};
  }

  void add_clauses(sat::ClauseSink& sink) const override {
    const std::vector<Lit> stacked = wishes();
    sink.add_variables(stacked.size());
    if (!scope_.partial && graph_.spare_faces() < 0) sink.add_contradiction();
    std::vector<Lit> options;
    for (std::size_t cube = 0; cube < graph_.cube_count(); ++cube) {
      for_each_triple(cube, [&](const auto& triple) {
        options.assign(triple.begin(), triple.end());
        if (scope_.partial) options.push_back(~stacked[cube]);
        sink.add_count(options, 1, 1);
      });
    }
    for (EdgeId edge = 0; edge < graph_.edge_count(); ++edge) {
      if (!graph_.edge(edge).dead()) continue;
      options = {has_role(edge, hidden_role)};
      if (scope_.partial) options.push_back(~stacked[cube_of(edge)]);
      sink.add(options);
    }
    for (Color color = 0; color < graph_.color_count(); ++color) {
      const std::size_t least = scope_.partial ? 0 : graph_.least_shown(color);
      for (const unsigned axis : {0, 1}) {
        sink.add_count(ends_in_role(graph_, color, axis), least > 2 ? least - 2 : 0, 2);
      }
      if (scope_.partial) continue;
      // Implied by the two counts above, but it lets a solver settle the hidden edges by
      // themselves.
      std::vector<Lit> shown = ends_in_role(graph_, color, hidden_role);
      for (Lit& lit : shown) lit = ~lit;
      sink.add_count(shown, least, 4);
    }
    if (graph_.ruled()) add_directions(sink);
    if (scope_.break_symmetry) break_symmetry(sink);
  }

  void add_parities(sat::ClauseSink& sink) const override {
    for (std::size_t cube = 0; cube < graph_.cube_count(); ++cube) {
      for_each_triple(cube, [&](const auto& triple) { sink.add(triple); });
    }
    for (Color color = 0; graph_.tight() && color < graph_.color_count(); ++color) {
      for (const unsigned axis : {0, 1}) add_parity(sink, ends_in_role(graph_, color, axis), false);
    }
  }

  [[nodiscard]] Tower read_tower(const sat::Model& model) const override {
    FactorPair factors(graph_.cube_count());
    std::vector<std::array<std::uint8_t, 2>> uses(graph_.color_count());
    for (std::size_t cube = 0; cube < factors.size(); ++cube) {
      for_each_triple(cube, [&](const auto& triple) {
        if (std::ranges::count_if(triple, [&](Lit lit) { return model.holds(lit); }) != 1) {
          throw MisfitModel(
              fmt::format("it does not give each pair of cube {} a role of its own", cube + 1));
        }
      });
      for (const unsigned axis : {0, 1}) {
        factors[cube][axis] = slot_in_role(model, cube, axis);
        const Edge& edge = graph_.edge(edge_id(cube, factors[cube][axis]));
        if (edge.dead() || ++uses[edge.a][axis] > 2 || ++uses[edge.b][axis] > 2) {
          throw MisfitModel(fmt::format("cube {} repeats a color on a side", cube + 1));
        }
      }
    }
    return build_tower(graph_, factors);
  }

 private:
  /// Without rules, any factor can be directed. With them, an edge on an axis has one of its ends
  /// on the near side, and a color is on each side at most once.
  void add_directions(sat::ClauseSink& sink) const {
    const Roles roles(graph_);
    const Lit first = sink.add_variables(4 * graph_.edge_count());
    const auto near = [&](EdgeId edge, unsigned axis, unsigned end) {
      return Lit(first.dimacs() + static_cast<std::int32_t>((4 * edge) + (2 * axis) + end));
    };
    for (const unsigned axis : {0, 1}) {
      for (EdgeId edge = 0; edge < graph_.edge_count(); ++edge) {
        sink.add_count(std::array{~has_role(edge, axis), near(edge, axis, 0), near(edge, axis, 1)},
                       1, 1);
        for (const unsigned end : {0, 1}) {
          if ((graph_.allowed(cube_of(edge)) & roles.near[axis][(2 * slot_of(edge)) + end]) == 0)
            sink.add({~near(edge, axis, end)});
        }
      }
      for (Color color = 0; color < graph_.color_count(); ++color) {
        std::array<std::vector<Lit>, 2> sides;
        for (const EdgeId edge : graph_.ends(color)) {
          // A loop takes both sides, and so the count of its color leaves it alone there.
          if (graph_.edge(edge).loop()) continue;
          const unsigned end = graph_.edge(edge).a == color ? 0 : 1;
          for (const unsigned far : {0, 1}) sides[far].push_back(near(edge, axis, end ^ far));
        }
        for (const std::vector<Lit>& side : sides) sink.add_count(side, 0, 1);
      }
    }
  }

  /// The axes can be exchanged, so cube 1 shows its earlier edge front-back. Where the hidden edges
  /// are a third factor, any roles can be exchanged, so cube 1 stays as it is written.
  void break_symmetry(sat::ClauseSink& sink) const {
    sink.add({~has_role(0, 1)});
    sink.add({~has_role(2, 0)});
    if (!scope_.partial && graph_.three_factors()) sink.add({has_role(2, hidden_role)});
  }

  PairGraph graph_;
  Scope scope_;
};

}  // namespace

std::unique_ptr<Encoder> make_pairs_encoder(PairGraph graph, Scope scope) {
  return std::make_unique<PairsEncoder>(std::move(graph), scope);
}

}  // namespace insanity

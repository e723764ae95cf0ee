#include <algorithm>
#include <map>

#include "encoders/pairs.hpp"
#include "sat/cnf.hpp"
#include "solve/engines/methods.hpp"

namespace insanity {
namespace {

using sat::Lit;

/// A cube with one dead edge is a bit: whether its earlier live edge goes front-back. Its leader is
/// a cube whose bit is always the same, or always `opposed`; or the constant "true", if its live
/// edges are equal.
struct Leader {
  static constexpr std::uint32_t constant = UINT32_MAX;
  std::uint32_t cube = constant;
  bool opposed = false;
};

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

/// `pairs` with one variable for each leader, and without the clauses that then hold anyway.
class MergedEncoder : public Encoder {
 public:
  MergedEncoder(const PairGraph& graph, const Merger& merger) : pairs_(make_pairs_encoder(graph)) {
    std::vector<std::int32_t> variable_of(graph.cube_count());
    for (std::uint32_t cube = 0; cube < graph.cube_count(); ++cube) {
      const std::optional<Leader> leader = merger.top_leader(cube);
      if (!leader) {
        for (int variable = 0; variable < 9; ++variable) images_.emplace_back(++variables_);
        continue;
      }
      Lit front_back = truth;
      if (leader->cube != Leader::constant) {
        if (variable_of[leader->cube] == 0) variable_of[leader->cube] = ++variables_;
        front_back = Lit(variable_of[leader->cube]);
      }
      if (leader->opposed) front_back = ~front_back;
      for (unsigned slot = 0; slot < 3; ++slot) {
        if (graph.edge(edge_id(cube, slot)).dead()) {
          images_.insert(images_.end(), {~truth, ~truth, truth});
        } else {
          images_.insert(images_.end(), {front_back, ~front_back, ~truth});
          front_back = ~front_back;
        }
      }
    }
  }

  [[nodiscard]] std::size_t primary_variables() const override { return variables_; }

  void add_clauses(sat::ClauseSink& sink) const override {
    sink.add({truth});
    const auto renumbered = [&](std::size_t auxiliary) {
      return static_cast<std::int32_t>(auxiliary - images_.size()) + variables_;
    };
    // The sink looks at its own budget.
    const Budget unlimited;
    std::vector<Lit> translated;
    sat::ClauseCounter translator(unlimited, [&](std::span<const Lit> clause) {
      sink.add_variables(renumbered(translator.variable_count()) - sink.variable_count());
      translated.clear();
      for (const Lit lit : clause) {
        Lit image = lit.variable() <= images_.size() ? images_[lit.variable() - 1]
                                                     : Lit(renumbered(lit.variable()));
        if (lit.negated()) image = ~image;
        if (image == truth || std::ranges::find(translated, ~image) != translated.end()) return;
        translated.push_back(image);
      }
      sink.add(translated);
    });
    pairs_->write_to(translator);
  }

  [[nodiscard]] Tower read_tower(const sat::Model& model) const override {
    sat::Model whole(images_.size());
    for (std::uint32_t variable = 1; variable <= images_.size(); ++variable) {
      if (model.holds(images_[variable - 1])) whole.set_true(variable);
    }
    return pairs_->read_tower(whole);
  }

 private:
  static constexpr Lit truth{1};

  std::unique_ptr<Encoder> pairs_;
  /// For each primary variable of `pairs`, a literal of this formula.
  std::vector<Lit> images_;
  std::int32_t variables_ = 1;
};

}  // namespace

std::unique_ptr<Encoder> make_merged_encoder(const PairGraph& graph, const Budget& budget) {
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
  return std::make_unique<MergedEncoder>(graph, merger);
}

}  // namespace insanity

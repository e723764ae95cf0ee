#include "engines/lineups.hpp"

#include "encoders/pairs.hpp"
#include "encoders/substitution.hpp"
#include "engines/backtracker.hpp"
#include "engines/folder.hpp"
#include "engines/graph_engine.hpp"
#include "engines/infer_engine.hpp"
#include "engines/portfolio.hpp"
#include "engines/sat_engine.hpp"
#include "engines/walker.hpp"
#include "presolve/equivalence.hpp"

namespace insanity {
namespace {

Entrant guesser(const PairGraph& graph, std::uint64_t seed, Effort divisor) {
  return {.start = [&graph, seed](const Budget&) { return make_guesser(graph, seed); },
          .divisor = divisor};
}

Entrant walker(const PairGraph& graph, std::uint64_t seed, Effort divisor) {
  return {.start = [&graph, seed](const Budget&) { return make_walker(graph, seed); },
          .divisor = divisor};
}

Entrant folder(const PairGraph& graph, std::uint64_t seed) {
  return {
      .start = [&graph, seed](const Budget& budget) { return make_folder(graph, seed, budget); },
      .start_effort =
          (2 * millisecond_effort) + (15'000 * static_cast<Effort>(graph.cube_count()))};
}

Entrant sat_solver(const PairGraph& graph, std::uint64_t seed, Effort divisor, bool presolved) {
  return {.start =
              [&graph, seed, presolved](const Budget& budget) {
                auto encoder = make_pairs_encoder(graph);
                if (presolved)
                  encoder = substitute(std::move(encoder),
                                       pairs_substitution(graph, equivalent_cubes(graph, budget)));
                return make_sat_decider(std::move(encoder), seed, budget);
              },
          .start_effort = sat_start_effort(graph.cube_count()),
          .divisor = divisor};
}

Entrant searcher(const PairGraph& graph, std::uint64_t seed, Effort start_effort) {
  return {.start = [&graph,
                    seed](const Budget& budget) { return make_graph_decider(graph, seed, budget); },
          .start_effort = start_effort};
}

}  // namespace

std::unique_ptr<Decider> make_infer_lineup(const PairGraph& graph, std::uint64_t seed) {
  return make_portfolio({guesser(graph, seed, 1), sat_solver(graph, seed, 1, false)});
}

std::unique_ptr<Decider> make_auto_lineup(const PairGraph& graph, std::uint64_t seed) {
  const auto cubes = static_cast<Effort>(graph.cube_count());
  // The search can hope to finish any small puzzle, and is the best way to refute a middling one.
  const bool small = cubes <= 130;
  const bool search_leads = cubes <= 3000;
  Effort divisor = search_leads ? 3 : 1;
  if (small) divisor = 12;
  std::vector<Entrant> entrants{guesser(graph, seed, divisor),
                                sat_solver(graph, seed, divisor, true)};
  entrants.insert(search_leads ? entrants.begin() : entrants.end(),
                  searcher(graph, seed, small ? 0 : 40'000 * cubes));
  entrants.push_back(folder(graph, seed));
  if (4 * graph.spare_faces() > cubes) entrants.push_back(walker(graph, seed, divisor));
  return make_portfolio(std::move(entrants));
}

std::unique_ptr<Decider> make_auto_lineup(const Puzzle& prisms, std::uint64_t seed) {
  return make_portfolio({{.start = [&prisms](const Budget&) { return make_backtracker(prisms); }},
                         {.start =
                              [&prisms, seed](const Budget& budget) {
                                return make_sat_decider(make_encoder(prisms, Encoding::orientation),
                                                        seed, budget);
                              },
                          .start_effort = sat_start_effort(prisms.cube_count())}});
}

}  // namespace insanity

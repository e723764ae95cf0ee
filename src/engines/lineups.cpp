#include "engines/lineups.hpp"

#include "encoders/pairs.hpp"
#include "engines/graph_engine.hpp"
#include "engines/infer_engine.hpp"
#include "engines/portfolio.hpp"
#include "engines/sat_engine.hpp"
#include "engines/walker.hpp"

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

Entrant sat_solver(const PairGraph& graph, std::uint64_t seed, Effort divisor) {
  return {.start =
              [&graph, seed](const Budget& budget) {
                return make_sat_decider(make_pairs_encoder(graph), seed, budget);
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
  return make_portfolio({guesser(graph, seed, 1), sat_solver(graph, seed, 1)});
}

std::unique_ptr<Decider> make_auto_lineup(const PairGraph& graph, std::uint64_t seed) {
  const auto cubes = static_cast<Effort>(graph.cube_count());
  // Up to here the search can hope to finish any puzzle, and no other method can.
  constexpr Effort searchable = 130;
  const Effort divisor = cubes <= searchable ? 12 : 1;
  std::vector<Entrant> entrants{guesser(graph, seed, divisor), sat_solver(graph, seed, divisor)};
  if (cubes <= searchable) {
    entrants.insert(entrants.begin(), searcher(graph, seed, 0));
  } else {
    entrants.push_back(searcher(graph, seed, 20'000 * cubes));
  }
  if (4 * graph.spare_faces() > cubes) entrants.push_back(walker(graph, seed, divisor));
  return make_portfolio(std::move(entrants));
}

}  // namespace insanity

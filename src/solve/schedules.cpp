#include "solve/schedules.hpp"

#include "encoders/equivalence.hpp"
#include "encoders/pairs.hpp"
#include "encoders/substitution.hpp"
#include "engines/backtracker.hpp"
#include "engines/belief_search.hpp"
#include "engines/graph_engine.hpp"
#include "engines/local_search.hpp"
#include "engines/quotient_search.hpp"
#include "engines/sat_engine.hpp"
#include "solve/portfolio.hpp"

namespace insanity {
namespace {

/// The graph search can hope to finish any puzzle of up to this many cubes, so the other methods
/// get little time there.
constexpr Effort small_cubes = 130;
constexpr Effort small_divisor = 12;
/// Up to here it weighs every node, and is still the best way to refute.
constexpr Effort middling_cubes = 3000;
constexpr Effort middling_divisor = 3;

constexpr Effort root_weights_effort_per_cube = 40'000;
constexpr Effort refinement_effort_per_cube = 15'000;

PortfolioMember beliefs(const PairGraph& graph, std::uint64_t seed, Effort divisor) {
  return {.start = [&graph, seed](const Budget&) { return make_belief_search(graph, seed); },
          .divisor = divisor};
}

PortfolioMember local_search(const PairGraph& graph, std::uint64_t seed, Effort divisor) {
  return {.start = [&graph, seed](const Budget&) { return make_local_search(graph, seed); },
          .divisor = divisor};
}

PortfolioMember quotient_search(const PairGraph& graph, std::uint64_t seed) {
  return {.start = [&graph, seed](
                       const Budget& budget) { return make_quotient_search(graph, seed, budget); },
          .start_effort = (2 * millisecond_effort) +
                          (refinement_effort_per_cube * static_cast<Effort>(graph.cube_count()))};
}

PortfolioMember sat_solver(const PairGraph& graph, std::uint64_t seed, Effort divisor,
                           bool presolved) {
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

PortfolioMember graph_search(const PairGraph& graph, std::uint64_t seed, Effort start_effort) {
  return {.start =
              [&graph, seed](const Budget& budget) {
                return std::make_unique<GraphDecider>(graph, seed, budget);
              },
          .start_effort = start_effort};
}

}  // namespace

std::unique_ptr<Decider> make_infer_portfolio(const PairGraph& graph, std::uint64_t seed) {
  return make_portfolio({beliefs(graph, seed, 1), sat_solver(graph, seed, 1, false)});
}

std::unique_ptr<Decider> make_auto_portfolio(const PairGraph& graph, std::uint64_t seed) {
  const auto cubes = static_cast<Effort>(graph.cube_count());
  const bool small = cubes <= small_cubes;
  const bool search_leads = cubes <= middling_cubes;
  Effort divisor = search_leads ? middling_divisor : 1;
  if (small) divisor = small_divisor;
  std::vector<PortfolioMember> members{beliefs(graph, seed, divisor),
                                       sat_solver(graph, seed, divisor, true)};
  members.insert(search_leads ? members.begin() : members.end(),
                 graph_search(graph, seed, small ? 0 : root_weights_effort_per_cube * cubes));
  members.push_back(quotient_search(graph, seed));
  // With less than a spare face for every four cubes, local search never gets to a tower.
  if (4 * graph.spare_faces() > cubes) members.push_back(local_search(graph, seed, divisor));
  return make_portfolio(std::move(members));
}

std::unique_ptr<Decider> make_auto_portfolio(const Puzzle& prisms, std::uint64_t seed) {
  return make_portfolio({{.start = [&prisms](const Budget&) { return make_backtracker(prisms); }},
                         {.start =
                              [&prisms, seed](const Budget& budget) {
                                return make_sat_decider(make_encoder(prisms, Encoding::orientation),
                                                        seed, budget);
                              },
                          .start_effort = sat_start_effort(prisms.cube_count())}});
}

}  // namespace insanity

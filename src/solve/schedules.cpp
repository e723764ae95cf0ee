#include "solve/schedules.hpp"

#include "encoders/pairs.hpp"
#include "puzzle/symmetry.hpp"
#include "search/pairs/selection_problem.hpp"
#include "solve/engines/local_search.hpp"
#include "solve/engines/methods.hpp"
#include "solve/engines/search_engine.hpp"
#include "solve/portfolio.hpp"
#include "support/names.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

constexpr Effort root_weights_effort_per_cube = 40'000;
constexpr Effort cover_effort_per_piece = 5'000;
constexpr Effort refinement_effort_per_cube = 15'000;

PortfolioMember beliefs(const PairGraph& graph, std::uint64_t seed) {
  return {.name = "beliefs",
          .start = [&graph,
                    seed](const Budget& budget) { return make_belief_search(graph, seed, budget); },
          .threaded = graph.cube_count() >= tuning::least_threaded_belief_cubes};
}

PortfolioMember local_search(const auto& pieces, std::uint64_t seed) {
  return {.name = "local search",
          .start = [&pieces, seed](const Budget&) { return make_local_search(pieces, seed); }};
}

PortfolioMember quotient_search(const PairGraph& graph, std::uint64_t seed) {
  return {.name = "quotient",
          .start = [&graph, seed](
                       const Budget& budget) { return make_quotient_search(graph, seed, budget); },
          .start_effort = tuning::least_start_effort +
                          (refinement_effort_per_cube * static_cast<Effort>(graph.cube_count()))};
}

PortfolioMember sat_solver(const PairGraph& graph, std::uint64_t seed, bool presolved) {
  return {.name = "sat",
          .start =
              [&graph, seed, presolved](const Budget& budget) {
                auto encoder = presolved && !graph.ruled()
                                   ? make_merged_encoder(graph, budget)
                                   : make_pairs_encoder(graph, {.break_symmetry = !graph.ruled()});
                return make_sat_decider(std::move(encoder), SatBackend::cadical, seed, budget);
              },
          .start_effort = sat_start_effort(graph.cube_count())};
}

PortfolioMember search(const Part& part, std::uint64_t seed, Bookmark* bookmark) {
  // A large root takes time to weigh, or to lay out.
  const bool large = part.cubes.size() > tuning::few_open_cubes;
  const bool weighs = std::holds_alternative<PairGraph>(part.pieces);
  const Effort effort_per_piece = weighs ? root_weights_effort_per_cube : cover_effort_per_piece;
  return {.name = weighs ? "graph" : "cover",
          .start =
              [&part, seed, bookmark](const Budget& budget) {
                return std::make_unique<SearchDecider>(part, seed, budget, Shard{}, bookmark);
              },
          .start_effort = large ? effort_per_piece * std::ssize(part.cubes) : 0,
          .threaded = true};
}

PortfolioMember narrow_search(const PairGraph& graph, std::uint64_t seed) {
  return {.name = "cover",
          .start = [&graph,
                    seed](const Budget& budget) { return make_narrow_search(graph, seed, budget); },
          .start_effort = tuning::least_start_effort};
}

// Those that share the threads go from the longest turns down, so that they end together.
std::vector<PortfolioMember> methods_for(const PairGraph& graph, std::uint64_t seed) {
  const bool narrow = is_narrow(graph);
  PortfolioMember sat = sat_solver(graph, seed, true);
  PortfolioMember quotient = quotient_search(graph, seed);
  if (narrow) sat.favor = quotient.favor = tuning::narrow_favor;
  std::vector members{std::move(sat), beliefs(graph, seed), std::move(quotient)};
  if (tuning::cubes_per_spare_face * graph.spare_faces() >
      static_cast<std::int64_t>(graph.cube_count()))
    members.push_back(local_search(graph, seed));
  // `graph` sees rules that clash along a cycle only at its leaves, and `cover` does at once.
  if (narrow || graph.ruled()) members.push_back(narrow_search(graph, seed));
  if (!narrow && graph.ruled()) members.back().start_effort += sat_start_effort(graph.cube_count());
  return members;
}

std::vector<PortfolioMember> methods_for(const Puzzle& prisms, std::uint64_t seed) {
  std::vector<PortfolioMember> members;
  if (has_linear_turns(prisms))
    members.push_back({.name = "equations", .start = [&prisms, seed](const Budget&) {
                         return make_turn_search(prisms, seed);
                       }});
  // As measured: the formula of a prism grows with its rotations times its sides.
  const auto dearness =
      static_cast<Effort>(1 + (prisms.shape().rotation_count() * prisms.shape().side_count() / 20));
  members.push_back({.name = "sat",
                     .start =
                         [&prisms, seed, dearness](const Budget& budget) {
                           return make_sat_decider(make_encoder(prisms, Encoding::orientation),
                                                   SatBackend::cadical, seed, budget, dearness);
                         },
                     .start_effort = dearness * sat_start_effort(prisms.cube_count())});
  const auto sides = static_cast<double>(prisms.shape().side_count());
  if (static_cast<double>(prisms.color_count()) >=
      tuning::walking_colors_per_side * (sides + 2) * static_cast<double>(prisms.cube_count()))
    members.push_back(local_search(prisms, seed));
  return members;
}

// Some methods that guess know nothing of rules, or not all.
std::function<bool(Tower&)> obedience(const PairGraph& graph) {
  if (!graph.ruled()) return {};
  return std::bind_front(turn_to_obey, graph.of_prisms() ? Shape::prism(cube_sides) : Shape::cube(),
                         std::bind_front(&PairGraph::allowed, &graph));
}

std::function<bool(Tower&)> obedience(const Puzzle& prisms) {
  if (!prisms.ruled()) return {};
  return std::bind_front(turn_to_obey, prisms.shape(),
                         std::bind_front(allowed_rotations, std::cref(prisms)));
}

}  // namespace

Methods methods_named(const std::vector<std::string>& names) {
  Methods methods;
  for (const std::string& name : names) {
    // A blank is awkward in a shell, so `local-search` will do.
    std::string spelled = lowercase(trimmed(name, " "));
    std::ranges::replace_if(spelled, [](char c) { return c == '-' || c == '_'; }, ' ');
    const auto* method = std::ranges::find(method_names, spelled);
    if (method == method_names.end()) {
      throw InputError(fmt::format("{}: {} is not one of {}", mention("without"), quote(name),
                                   fmt::join(method_names, ", ")));
    }
    methods.insert(*method);
  }
  return methods;
}

std::unique_ptr<Decider> make_infer_portfolio(const PairGraph& graph, std::uint64_t seed) {
  return make_portfolio({beliefs(graph, seed), sat_solver(graph, seed, false)}, obedience(graph));
}

std::unique_ptr<Decider> make_auto_portfolio(const Part& part, std::uint64_t seed,
                                             const Methods& without, Bookmark* bookmark) {
  auto members =
      std::visit([&](const auto& pieces) { return methods_for(pieces, seed); }, part.pieces);
  members.insert(members.begin(), search(part, seed, bookmark));
  std::erase_if(members,
                [&](const PortfolioMember& member) { return without.contains(member.name); });
  return make_portfolio(
      std::move(members),
      std::visit([](const auto& pieces) { return obedience(pieces); }, part.pieces));
}

}  // namespace insanity

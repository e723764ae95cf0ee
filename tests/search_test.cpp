#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <sstream>

#include "insanity/formats.hpp"
#include "insanity/generate.hpp"
#include "insanity/search.hpp"
#include "search/bounds/parity_explorer.hpp"
#include "search/bounds/plain_explorer.hpp"
#include "search/bounds/propagator.hpp"
#include "search/bounds/weights.hpp"
#include "search/gf2/kernel.hpp"
#include "search/pairs/pair_explorer.hpp"
#include "search/pairs/selection_problem.hpp"
#include "search/rotations/rotation_space.hpp"
#include "search/walk/cut.hpp"
#include "search/walk/walk.hpp"
#include "solve/engines/backtracker.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

std::multiset<Selection> walk(Explorer& explorer) {
  std::vector<Selection> found;
  for (explorer.add(explorer.root()); !explorer.idle();) explorer.step(found, Budget());
  return {found.begin(), found.end()};
}

std::multiset<Selection> try_all(const PairGraph& graph, const DegreeBounds& bounds) {
  std::multiset<Selection> found;
  Selection selection(graph.cube_count(), 0);
  for (std::size_t carry = 0; carry < selection.size();) {
    bool fits = true;
    for (std::size_t cube = 0; cube < selection.size(); ++cube) {
      fits = fits && (bounds.allowed[cube] & only(selection[cube])) != 0;
    }
    for (Color color = 0; fits && color < graph.color_count(); ++color) {
      const auto ends = std::ranges::count_if(graph.ends(color), [&](EdgeId edge) {
        return selection[cube_of(edge)] == slot_of(edge);
      });
      fits = ends >= bounds.ranges[color].least && ends <= bounds.ranges[color].most;
    }
    if (fits) found.insert(selection);
    for (carry = 0; carry < selection.size() && ++selection[carry] == 3; ++carry)
      selection[carry] = 0;
  }
  return found;
}

std::multiset<FactorPair> pairs_in(const PairGraph& graph, Shard shard, unsigned threads) {
  const Budget budget({.threads = threads});
  std::multiset<FactorPair> found;
  const auto space = make_pair_space(graph, Goal::every, budget);
  Walk search(*space, 0, budget, shard);
  while (!search.exhausted()) {
    search.advance(millisecond_effort, budget, [&](const Selection& leaf) {
      return found.insert(factor_pair_of(leaf)) == found.end();
    });
  }
  return found;
}

/// Four variables an equation, and four equations a variable, as in a puzzle.
Groups random_equations(std::size_t variables, Random& random) {
  std::vector<std::uint32_t> ends(4 * variables);
  for (std::size_t end = 0; end < ends.size(); ++end)
    ends[end] = static_cast<std::uint32_t>(end / 4);
  random.shuffle(ends);
  Groups equations;
  for (std::size_t first = 0; first < ends.size(); first += 4) {
    std::set<std::uint32_t> terms;
    for (const std::uint32_t variable : std::span(ends).subspan(first, 4)) {
      if (terms.erase(variable) == 0) terms.insert(variable);
    }
    equations.append(std::vector(terms.begin(), terms.end()));
  }
  return equations;
}

bool satisfies(const Groups& equations, const std::vector<gf2::Word>& values) {
  for (std::size_t equation = 0; equation < equations.size(); ++equation) {
    gf2::Word sum = 0;
    for (const std::uint32_t variable : equations[equation]) sum ^= values[variable];
    if (sum != 0) return false;
  }
  return true;
}

void add_shard(ShardMerger& merger, const Puzzle& puzzle, Shard shard, const Limits& limits = {}) {
  const Result result = solve(puzzle, {.shard = shard}, limits);
  CHECK(result.status != Status::unsolvable);
  std::stringstream json;
  write_result(json, puzzle, result);
  merger.add(json, "shard");
}

std::unique_ptr<Explorer> in_lanes(const PairGraph& graph, const DegreeBounds& bounds,
                                   lanes::Kernel kernel = lanes::kernels().front()) {
  const auto problem = for_lanes(graph, bounds);
  REQUIRE(problem);
  return make_lane_explorer(problem.value_or(LaneProblem()), kernel);
}

}  // namespace

TEST_CASE("every explorer lists exactly the selections") {
  Random random(1);
  for (int sample = 0; sample < 600; ++sample) {
    const Puzzle puzzle = small_puzzle(random, 7);
    INFO(text_of(puzzle));
    const PairGraph graph(puzzle);
    const DegreeBounds bounds = sample % 2 == 0 ? hidden_edge_bounds(graph) : factor_bounds(graph);
    const auto expected = try_all(graph, bounds);
    REQUIRE(walk(*make_plain_explorer(graph, bounds)) == expected);
    REQUIRE(walk(*make_weighing_explorer(graph, bounds, std::vector<float>(graph.color_count()))) ==
            expected);
    const Propagator forced(graph, bounds);
    if (forced.consistent()) REQUIRE(walk(*in_lanes(graph, forced.bounds())) == expected);
  }
}

TEST_CASE("parity lists exactly the splits") {
  Random random(6);
  int by_parity = 0;
  for (int sample = 0; sample < 600; ++sample) {
    const PairGraph graph(small_puzzle(random, 7));
    for (const Selection& hidden :
         walk(*make_plain_explorer(graph, hidden_bounds_for(graph, Goal::any)))) {
      DegreeBounds bounds = split_bounds(graph, hidden);
      if (sample % 2 == 0) merge_equal_edges(graph, bounds);
      const auto explorer = make_parity_explorer(graph, bounds, true, Budget());
      if (explorer) REQUIRE(walk(*explorer) == walk(*make_plain_explorer(graph, bounds)));
      by_parity += explorer ? 1 : 0;
    }
  }
  CHECK(by_parity > 1000);
}

TEST_CASE("a kernel that misses solutions loses no split") {
  Random random(7);
  int missed = 0;
  for (int sample = 0; sample < 300; ++sample) {
    const KernelFinder forgetful = [&](const Groups& equations, std::size_t variables, bool,
                                       const Budget& budget) {
      auto kernel = gf2::find_kernel(equations, variables, true, budget);
      if (!kernel) return kernel;
      // With no choice left, it even says that the equations have no solution.
      kernel->choices = std::min(kernel->choices, sample % 2U);
      for (gf2::Word& form : kernel->forms) form &= kernel->choices;
      kernel->complete = false;
      return kernel;
    };
    const PairGraph graph(small_puzzle(random, 6));
    for (const Selection& hidden :
         walk(*make_plain_explorer(graph, hidden_bounds_for(graph, Goal::any)))) {
      const DegreeBounds bounds = split_bounds(graph, hidden);
      const auto explorer = make_parity_explorer(graph, bounds, false, Budget(), forgetful);
      if (!explorer) continue;
      const auto found = walk(*explorer);
      const auto expected = walk(*make_plain_explorer(graph, bounds));
      REQUIRE(std::set(found.begin(), found.end()) == std::set(expected.begin(), expected.end()));
      missed += found.size() < 2 * expected.size() ? 1 : 0;
      CHECK_HAS(error_of<CheckError>(
                    [&] { return make_parity_explorer(graph, bounds, true, Budget(), forgetful); }),
                "only a complete kernel");
    }
  }
  CHECK(missed > 100);
}

TEST_CASE("a search that breaks an invariant is an internal fault") {
  CHECK_HAS(error_of<CheckError>([] { return selection_of(std::vector<SlotSet>{1, 6, 4}); }),
            "a leaf has no open cube");
  const PairGraph graph(instance("parker-1967").puzzle);
  DegreeBounds bounds = factor_bounds(graph);
  bounds.ranges.front() = {.least = 200, .most = 200};
  CHECK_HAS(error_of<CheckError>([&] { return for_lanes(graph, bounds); }), "fits a lane");
}

TEST_CASE("the lanes lose no selection at their largest degree") {
  // Color 0 is on one end of two edges of each of 50 cubes, and 49 or 50 of those must be taken.
  std::vector<Edge> edges;
  for (Color cube = 0; cube < lanes::max_degree / 2; ++cube)
    edges.insert(edges.end(), {{0, 1 + cube}, {0, 51}, {52, 53}});
  const PairGraph graph(edges, 54);
  DegreeBounds bounds = factor_bounds(graph);
  std::ranges::fill(bounds.ranges, Range{.least = 0, .most = 1});
  bounds.ranges[0] = {.least = 49, .most = 50};
  for (const lanes::Kernel kernel : lanes::kernels())
    CHECK(walk(*in_lanes(graph, bounds, kernel)).size() == 1 + 50 + 50 + (50 * 49));
}

TEST_CASE("all kernels walk the same tree, and lose no factor to pruning") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const PairGraph graph(
        generate({.family = Family::planted_balanced, .cubes = 36, .seed = seed}));
    const DegreeBounds bounds = factor_bounds(graph);
    const auto expected = walk(*make_plain_explorer(graph, bounds));
    CHECK(expected.size() >= 3);
    std::set<std::uint64_t> sizes;
    for (const lanes::Kernel kernel : lanes::kernels()) {
      const auto explorer = in_lanes(graph, bounds, kernel);
      CHECK(walk(*explorer) == expected);
      sizes.insert(explorer->nodes());
    }
    CHECK(sizes.size() == 1);
  }
}

TEST_CASE("all kernels make the same nodes, bit for bit, so that shards agree across machines") {
  std::vector<LaneProblem> problems;
  for (const Family family : {Family::balanced, Family::planted}) {
    const bool spare = family == Family::planted;
    const PairGraph graph(
        generate({.family = family,
                  .cubes = 61,
                  .colors = spare ? std::optional<std::size_t>(64) : std::nullopt}));
    const Propagator forced(graph, hidden_edge_bounds(graph));
    problems.push_back(for_lanes(graph, forced.bounds()).value_or(LaneProblem()));
  }
  for (const std::size_t sides : {5, 7, 9}) {
    const Puzzle puzzle =
        generate({.family = Family::balanced, .cubes = 70, .shape = Shape::prism(sides)});
    const Cover cover(puzzle, Goal::proof, Budget());
    problems.push_back(for_lanes(cover, cover.options_around(0)));
  }
  for (const LaneProblem& problem : problems) {
    std::set<std::vector<std::int16_t>> cuts;
    for (const lanes::Kernel kernel : lanes::kernels()) {
      const auto explorer = make_lane_explorer(problem, kernel);
      const auto cut = cut_tree({explorer->root()}, 150, Budget(), [&](const auto& nodes) {
        return explorer->expand(nodes, Budget());
      });
      CHECK(cut.size() >= 150);
      std::vector<std::int16_t> words;
      for (const Node& node : cut) words.insert(words.end(), node.state.begin(), node.state.end());
      cuts.insert(words);
    }
    CHECK(cuts.size() == 1);
  }
}

TEST_CASE("weights and leverage keep the trees of hard puzzles small") {
  const auto nodes = [](std::size_t pieces, const Shape& shape) {
    const Puzzle puzzle = generate({.family = Family::balanced, .cubes = pieces, .shape = shape});
    const Engine engine = shape.is_cube() ? Engine::graph : Engine::cover;
    return solve(puzzle, {.engine = engine}, {.threads = 1}).stats.nodes.value_or(UINT64_MAX);
  };
  // With forced moves alone, or with a poor branch, each is several times as large.
  CHECK(nodes(60, Shape::cube()) < 40'000);
  CHECK(nodes(65, Shape::prism(5)) < 15'000);
  CHECK(nodes(90, Shape::prism(11)) < 4'000);
}

TEST_CASE("weights bar many edges, but none that a tower hides") {
  Random random(5);
  std::size_t barred = 0;
  for (const Color spare : {0, 0, 1, 3, 10, 30}) {
    // Each side is written with no color twice, so the tower hides the third edges.
    std::vector<Color> colors(300 + spare);
    std::iota(colors.begin(), colors.end(), 0);
    std::vector<Color> faces(1800);
    for (std::size_t position = 0; position < 6; ++position) {
      random.shuffle(colors);
      for (std::size_t cube = 0; cube < 300; ++cube) {
        faces[(6 * cube) + position] = position < 4 ? colors[cube] : random.below(150);
      }
    }
    const PairGraph graph(numbered(faces));
    Propagator state(graph, hidden_edge_bounds(graph));
    const std::size_t before = open_cubes(state.bounds());
    Weights(graph).tighten(state, 2000, Budget());
    CHECK(state.consistent());
    CHECK(std::ranges::all_of(state.bounds().allowed,
                              [](SlotSet slots) { return slots >= only(2); }));
    barred += before - open_cubes(state.bounds());
  }
  CHECK(barred > 300);
}

TEST_CASE("shards and threads cover each factor pair exactly once") {
  Random random(2);
  std::vector<Puzzle> puzzles{generate({.family = Family::planted_balanced, .cubes = 48}),
                              generate({.cubes = 40})};
  for (int sample = 0; sample < 60; ++sample) puzzles.push_back(small_puzzle(random, 8));
  for (const Puzzle& puzzle : puzzles) {
    const PairGraph graph(puzzle);
    std::multiset<FactorPair> joined;
    for (std::size_t index = 1; index <= 3; ++index) {
      joined.merge(pairs_in(graph, {.index = index, .of = 3}, static_cast<unsigned>(index)));
    }
    CHECK(joined == pairs_in(graph, {}, 1));
  }
}

TEST_CASE("merging refutes only with every shard of one puzzle and one partition") {
  const Puzzle puzzle = generate({.family = Family::balanced, .cubes = 45});
  const std::atomic<bool> canceled = true;
  ShardMerger merger(puzzle);
  add_shard(merger, puzzle, {1, 3});
  add_shard(merger, puzzle, {1, 3});
  add_shard(merger, puzzle, {3, 3}, {.cancel = &canceled});
  CHECK(merger.result().status == Status::unknown);
  CHECK_HAS(merger.result().reason, "shards 2, 3 of 3");
  CHECK_HAS(error_of([&] { add_shard(merger, puzzle, {2, 4}); }), "partition");
  CHECK_HAS(error_of([&] { add_shard(merger, instance("classroom-3").puzzle, {2, 3}); }),
            "another puzzle");
  std::stringstream forged;
  Result other_cut = solve(puzzle, {.shard = Shard{2, 3}});
  if (other_cut.shard) other_cut.shard->partition = "0123";
  write_result(forged, puzzle, other_cut);
  CHECK_HAS(error_of([&] { merger.add(forged, "shard"); }), "partition differs");
  add_shard(merger, puzzle, {2, 3}, {.threads = 2});
  add_shard(merger, puzzle, {3, 3});
  CHECK(merger.result().status == Status::unsolvable);
}

TEST_CASE("merging passes on a shard's tower") {
  const Puzzle puzzle = instance("planted-balanced-50").puzzle;
  ShardMerger merger(puzzle);
  for (std::size_t index = 1; index <= 4; ++index) add_shard(merger, puzzle, {index, 4});
  CHECK_FALSE(find_fault(puzzle, merger.result().tower));
}

TEST_CASE("estimates come close to the true size") {
  const Puzzle puzzle = generate({.family = Family::balanced, .cubes = 50});
  const PairGraph graph(puzzle);
  PairExplorer explorer({graph, hidden_bounds_for(graph, Goal::any), Budget()}, Goal::any);
  std::vector<Selection> found;
  for (explorer.add(explorer.root()); !explorer.idle();) explorer.step(found, Budget());
  const Estimate size = estimate(puzzle);
  CHECK(std::abs(size.nodes - static_cast<double>(explorer.nodes())) < 4 * size.error);
  CHECK(size.error < size.nodes / 10);

  const Puzzle small = generate({.family = Family::balanced, .cubes = 7});
  PartialTower tower(small);
  const std::function<double()> nodes_below = [&] {
    double nodes = 1;
    if (tower.complete()) return nodes;
    for (const Rotation rotation : tower.candidates()) {
      tower.push(rotation);
      nodes += nodes_below();
      tower.pop();
    }
    return nodes;
  };
  const Estimate plain = estimate(small, {.engine = Engine::backtrack});
  CHECK(std::abs(plain.nodes - nodes_below()) < 4 * plain.error);
}

TEST_CASE("the kernel over GF(2) holds exactly the solutions") {
  Random random(3);
  for (int sample = 0; sample < 100; ++sample) {
    const std::size_t variables = 1 + random.below(10);
    const Groups equations = random_equations(variables, random);
    std::size_t solutions = 0;
    for (unsigned bits = 0; bits < 1U << variables; ++bits) {
      std::vector<gf2::Word> values(variables);
      for (std::size_t variable = 0; variable < variables; ++variable)
        values[variable] = (bits >> variable) & 1;
      solutions += satisfies(equations, values) ? 1 : 0;
    }
    const auto kernel =
        gf2::find_kernel(equations, variables, true, Budget()).value_or(gf2::Kernel());
    REQUIRE(solutions == std::size_t{1} << kernel.choices);
    CHECK(satisfies(equations, kernel.forms));
  }
}

TEST_CASE("block Lanczos finds the kernel that elimination finds") {
  Random random(4);
  for (const std::size_t variables : {2000, 5000, 9000}) {
    const Groups equations = random_equations(variables, random);
    const gf2::Circuit circuit(equations, variables, Budget());
    const auto values =
        circuit.variables(gf2::probable_kernel(circuit, Budget({.threads = 2}))).slices.front();
    CHECK(satisfies(equations, values));
    const auto exact =
        gf2::find_kernel(equations, variables, true, Budget()).value_or(gf2::Kernel());
    CHECK(exact.choices > 0);
    CHECK(std::cmp_equal(std::bit_width(std::ranges::max(values)), exact.choices));
  }
}

}  // namespace insanity::tests

#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "insanity/analysis.hpp"
#include "insanity/generate.hpp"
#include "insanity/search.hpp"
#include "puzzle/symmetry.hpp"
#include "search/rotations/rotation_space.hpp"
#include "solve/engines/methods.hpp"
#include "solve/portfolio.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

std::multiset<Tower> towers_under(Explorer& explorer, const std::vector<Node>& nodes) {
  std::vector<Selection> found;
  for (const Node& node : nodes) {
    for (explorer.add(node); !explorer.idle();) explorer.step(found, Budget());
  }
  return {found.begin(), found.end()};
}

std::multiset<Tower> all_towers(const std::unique_ptr<Explorer>& explorer) {
  return towers_under(*explorer, {explorer->root()});
}

Puzzle prisms_of(Family family, std::size_t sides, std::size_t prisms, std::uint64_t seed = 1) {
  return generate({.family = family, .cubes = prisms, .seed = seed, .shape = Shape::prism(sides)});
}

/// Cube i has the colors i to i + 5, in a random order.
Puzzle sliding_cubes(std::size_t count, Random& random) {
  std::vector<Color> faces;
  for (Color first = 0; first < count; ++first) {
    std::array<Color, 6> colors{};
    for (Color next = first; Color & color : colors) color = next++;
    random.shuffle(colors);
    faces.insert(faces.end(), colors.begin(), colors.end());
  }
  return numbered(faces);
}

}  // namespace

TEST_CASE("both explorers of cover list exactly the towers, with every kernel") {
  Random random(1);
  std::size_t towers = 0;
  for (int sample = 0; sample < 500; ++sample) {
    const Shape shape =
        sample % 4 == 0 ? Shape::cube() : Shape::prism(3 + random.below(5), sample % 4 > 1);
    const Puzzle puzzle = small_puzzle(random, shape.is_cube() ? 3 : 4, shape);
    INFO(text_of(puzzle));
    const Cover cover(puzzle, sample % 3 == 0 ? Goal::proof : Goal::every, Budget());
    const std::vector<RotationSet> root = cover.options_around(random.below(puzzle.cube_count()));
    std::multiset<Tower> expected;
    std::set<std::vector<Color>> looks;
    std::set<std::vector<Color>> kept_looks;
    any_tower(puzzle, [&](const Tower& tower) {
      std::size_t piece = 0;
      while (piece < tower.size() && ((root[piece] >> tower[piece]) & 1) != 0) ++piece;
      if (piece == tower.size()) kept_looks.insert(least_look(puzzle, *expected.insert(tower)));
      if (looks.size() < 50) looks.insert(least_look(puzzle, tower));
      return false;
    });
    REQUIRE(std::ranges::includes(kept_looks, looks));
    REQUIRE(all_towers(make_mask_explorer(cover, root)) == expected);
    for (const lanes::Kernel kernel : lanes::kernels())
      REQUIRE(all_towers(make_lane_explorer(for_lanes(cover, root), kernel)) == expected);
    towers += expected.size();
  }
  CHECK(towers > 2000);
}

TEST_CASE("full lanes lose no tower, and all kernels walk the same tree") {
  for (const Puzzle& puzzle :
       {prisms_of(Family::balanced, 3, 24), prisms_of(Family::planted, 5, 50),
        prisms_of(Family::planted, 12, 40)}) {
    const Cover cover(puzzle, Goal::every, Budget());
    const auto expected = all_towers(make_mask_explorer(cover, cover.options_around(0)));
    CHECK_FALSE(expected.empty());
    std::set<std::uint64_t> sizes;
    for (const lanes::Kernel kernel : lanes::kernels()) {
      const auto explorer = make_lane_explorer(for_lanes(cover, cover.options_around(0)), kernel);
      CHECK(all_towers(explorer) == expected);
      sizes.insert(explorer->nodes());
    }
    CHECK(sizes.size() == 1);
  }
}

TEST_CASE("another anchor loses no look") {
  const Puzzle puzzle = prisms_of(Family::planted, 5, 40);
  const auto space = make_rotation_space(puzzle, Goal::any, Budget());
  const auto looks_under = [&](const std::vector<Node>& nodes) {
    std::set<std::vector<Color>> looks;
    for (const Tower& tower : towers_under(*space->explore(), nodes))
      looks.insert(least_look(puzzle, tower));
    return looks;
  };
  const auto better = space->look_ahead(1e9, Budget({.threads = 2})).value_or(std::vector<Node>());
  CHECK_FALSE(looks_under(better).empty());
  CHECK(looks_under(better) == looks_under({space->explore()->root()}));
  CHECK_FALSE(space->look_ahead(1000, Budget()));
}

TEST_CASE("prisms are estimated, counted and proved beyond the reach of brute force") {
  const Puzzle hard = prisms_of(Family::balanced, 7, 50);
  const Result result = solve(hard, {.engine = Engine::cover});
  const Estimate size = estimate(hard);
  CHECK(size.engine == Engine::cover);
  CHECK(std::abs(size.nodes - static_cast<double>(result.stats.nodes.value_or(0))) <
        4 * size.error);
  for (const unsigned threads : {1, 3})
    CHECK(verdict_on(hard, {prove(hard, {}, threads).certificate}) == "valid");

  // A solid cube makes the others hide its color, and has 24 rotations of its own.
  const Puzzle squares = prisms_of(Family::planted, 4, 100);
  std::vector<Color> faces(6, 100);
  for (std::size_t prism = 0; prism < 100; ++prism) {
    const auto own = squares.faces(prism);
    faces.insert(faces.end(), {own[0], own[2], own[1], own[3], 100, 100});
  }
  CHECK(24 * std::stoull(count(squares).value_or(Counts()).arrangements) ==
        std::stoull(count(numbered(faces)).value_or(Counts()).arrangements));
}

TEST_CASE("the weights of a part with a spare color are certified in the puzzle's own colors") {
  // The first prism is a part of its own, and moves all colors of the others.
  std::vector<Color> faces{0, 1, 2, 3, 4};
  const Puzzle hard = prisms_of(Family::balanced, 5, 30);
  for (std::size_t prism = 0; prism < hard.cube_count(); ++prism) {
    for (const Color color : hard.faces(prism)) faces.push_back(34 - color);
  }
  for (const Color last : {faces.back(), Color{35}}) {
    faces.back() = last;
    const Puzzle puzzle = numbered(faces, hard.shape());
    CHECK(verdict_on(puzzle, {prove(puzzle, {}, 1).certificate}) == "valid");
  }
}

TEST_CASE("the looks of many parts come at once, although the anchor is symmetric") {
  std::vector<Color> faces{0, 0, 1, 2, 1, 3};
  for (Color color = 4; color < 94; ++color) faces.push_back(color);
  const Puzzle puzzle = numbered(faces, Shape::prism(3));
  std::set<std::vector<Color>> looks;
  for_each_look(puzzle, [&](const Tower& tower) {
    return looks.insert(least_look(puzzle, tower)).second && looks.size() < 500;
  });
  CHECK(looks.size() == 500);
}

TEST_CASE("a narrow puzzle is told from a random one, and searched without its dead edges") {
  Random random(3);
  const Puzzle narrow = sliding_cubes(400, random);
  CHECK(is_narrow(PairGraph(narrow)));
  CHECK_FALSE(is_narrow(PairGraph(generate({.cubes = 400}))));
  CHECK_FALSE(is_narrow(PairGraph(generate({.family = Family::balanced, .cubes = 60}))));
  CHECK(solve(narrow).status == solve(narrow, {.engine = Engine::sat}).status);
  for (int sample = 0; sample < 500; ++sample) {
    const Puzzle puzzle =
        small_puzzle(random, 5, sample % 4 == 0 ? Shape::prism(4) : Shape::cube());
    INFO(text_of(puzzle));
    const EdgeId dead = puzzle.shape().is_cube() ? random.below(3 * puzzle.cube_count()) : 2;
    const auto hides_it = [&](const Tower& tower) {
      return !puzzle.shape().is_cube() ||
             Shape::cube().face_at(tower[cube_of(dead)], cube_sides) / 2 == slot_of(dead);
    };
    const Finding finding = decide_at_once(
        *make_narrow_search(PairGraph(puzzle).hiding({&dead, 1}), 0, Budget()), Budget());
    REQUIRE((finding.status == Status::solved) == any_tower(puzzle, hides_it));
    if (finding.status == Status::solved)
      REQUIRE((!find_fault(puzzle, finding.tower) && hides_it(finding.tower)));
  }
}

TEST_CASE("a cyclic puzzle with a cube taken out is solved by its symmetry") {
  Random random(4);
  for (int sample = 0; sample < 30; ++sample) {
    constexpr Color colors = 211;
    std::vector<Color> shifts(colors);
    std::iota(shifts.begin(), shifts.end(), 0);
    random.shuffle(shifts);
    std::vector<Color> faces;
    for (Color cube = 1; cube < colors; ++cube) {
      for (const Color shift : std::span(shifts).first(6)) faces.push_back((cube + shift) % colors);
    }
    const Puzzle puzzle = numbered(faces);
    const PairGraph graph(puzzle);
    const Finding finding = decide_in_slices(*make_quotient_search(graph, 0, Budget()), Budget(),
                                             100 * millisecond_effort);
    REQUIRE_FALSE(find_fault(puzzle, finding.tower));
  }
}

TEST_CASE("the commands for a long search take every shape") {
  const Shell shell;
  for (const std::string shape : {"prism:4", "prism:5", "'prism:6 no-flip'"}) {
    CAPTURE(shape);
    const std::string engine = shape == "prism:4" ? "graph" : "cover";
    shell.must("insanity generate --family balanced --cubes 36 --seed 2 -o p --shape " + shape);
    CHECK_HAS(shell.must("insanity estimate p --json"), engine);
    shell.must(
        "for i in 1 2 3; do insanity solve p --shard $i/3 --shard-exit-codes --proof proof$i "
        "--json -o shard$i; done");
    CHECK(shell.must("insanity merge p shard1 shard3 --pending 3") == "2\n");
    const std::string merged = shell.run("insanity merge p shard?").out;
    CHECK_HAS(merged, "(" + engine + ", ");
    CHECK_HAS(merged, "a complete search in 3 shards");
    CHECK_HAS(shell.must("insanity check p proof?"), "valid");
    CHECK_HAS(shell.run("insanity solve p --cross-check").out, "sat and " + engine + " agree");
    CHECK_HAS(shell.must("insanity bench p --engines cover"), "cover");
  }
  shell.must("insanity generate --cubes 60 --shape prism:4 -o p");
  for (const std::string flags : {"--engine graph", "--engine infer", "--encoding pairs"})
    shell.must("insanity solve p --json " + flags + " | insanity verify p -");
  shell.must("insanity generate --family balanced --cubes 9 -o p");
  shell.must(
      "for e in graph cover; do insanity solve p --shard 1/2 --engine $e --json -o $e; done; true");
  CHECK_HAS(shell.run("insanity merge p graph cover").err, "one engine");
}

TEST_CASE("the statistics of auto tell where the time went") {
  const Shell shell;
  shell.must("insanity generate --family balanced --cubes 72 -o p");
  const auto result =
      nlohmann::json::parse(shell.run("insanity solve p --stats --json --threads 1").out);
  std::map<std::string, double> seconds;
  double sum = 0;
  for (const auto& method : result.at("stats").at("methods"))
    sum += seconds[method.at("method")] = method.at("seconds");
  CHECK((seconds.contains("presolve") && seconds.contains("graph") && seconds.contains("sat")));
  CHECK(sum <= result.at("seconds").get<double>() + 1e-5);
  CHECK_HAS(shell.must("insanity solve instances/tick-7.txt --stats"), "method graph: ");
}

}  // namespace insanity::tests

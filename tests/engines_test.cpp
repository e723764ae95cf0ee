#include <atomic>

#include "insanity/generate.hpp"
#include "insanity/solve.hpp"
#include "make/generate/dealing.hpp"
#include "search/bounds/propagator.hpp"
#include "search/pairs/pair_explorer.hpp"
#include "solve/engines/local_search.hpp"
#include "solve/engines/methods.hpp"
#include "solve/engines/search_engine.hpp"
#include "solve/schedules.hpp"
#include "solve/steps.hpp"
#include "support/names.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

void check_against_brute_force(const SolveOptions& options, int usual) {
  const int count = samples(usual);
  Random random(static_cast<std::uint64_t>(options.engine));
  int solvable = 0;
  for (int sample = 0; sample < count; ++sample) {
    const Puzzle puzzle = small_puzzle(random, 5);
    INFO(text_of(puzzle));
    const Result result = solve(puzzle, options);
    const bool expected = has_tower(puzzle);
    REQUIRE(result.status == (expected ? Status::solved : Status::unsolvable));
    REQUIRE((expected ? !find_fault(puzzle, result.tower) : !result.reason.empty()));
    solvable += expected ? 1 : 0;
  }
  CHECK(solvable > count / 4);
  CHECK(solvable < 3 * count / 4);
}

std::vector<Color> side_by_side(const Puzzle& first, const Puzzle& second) {
  std::vector<Color> faces = faces_of(first);
  for (const Color color : faces_of(second))
    faces.push_back(color + static_cast<Color>(first.color_count()));
  return faces;
}

/// A solvable puzzle in which each color is on cubes near its own number.
std::vector<Color> band(Color cubes, Random& random) {
  constexpr Color width = 5;
  std::vector<Color> faces(6 * cubes);
  for (Color first = 0; first < cubes; first += width) {
    for (std::size_t face = 0; face < 6; ++face) {
      const std::vector<Color> colors =
          face < 4 ? deck(width, 1, random) : draws(width, width, random);
      for (Color at = 0; at < width; ++at)
        faces[(6 * ((first + at + face) % cubes)) + face] = first + colors[at];
    }
  }
  return turned_at_random(faces, Shape::cube(), random);
}

Puzzle too_hard() {
  return generate({.family = Family::balanced, .cubes = 150});
}

}  // namespace

TEST_CASE("auto agrees with brute force") {
  check_against_brute_force({}, 6000);
}
TEST_CASE("auto without some methods runs none of them, and is never wrong") {
  Random random(7);
  const std::array shapes{Shape::cube(),   Shape::cube(),          Shape::prism(3),
                          Shape::prism(4), Shape::prism(5, false), Shape::prism(6)};
  std::map<Status, int> seen;
  for (int sample = 0; sample < 1500; ++sample) {
    const Shape& shape = shapes.at(random.below(shapes.size()));
    const Puzzle puzzle = small_puzzle(random, 5, shape);
    SolveOptions options{.certify = sample % 5 == 0};
    for (const std::string_view method : method_names) {
      if (random.below(2) == 0) options.without.emplace_back(method);
    }
    const auto left_out = [&](std::string_view method) {
      return std::ranges::count(options.without, method) > 0;
    };
    INFO(text_of(puzzle) << fmt::format("without {}", fmt::join(options.without, ",")));
    const Result result = solve(puzzle, options);
    ++seen[result.status];
    for (const MethodStats& method : result.stats.methods) {
      REQUIRE(std::ranges::count(method_names, method.method) == 1);
      REQUIRE_FALSE(left_out(method.method));
    }
    if (result.status == Status::unknown) {
      REQUIRE((left_out("sat") && left_out(name_of(search_engine_for(shape)))));
      REQUIRE(result.cause == Cause::gave_up);
    } else {
      REQUIRE(result.status == (has_tower(puzzle) ? Status::solved : Status::unsolvable));
      REQUIRE((result.status == Status::unsolvable || !find_fault(puzzle, result.tower)));
    }
  }
  for (const Status status : {Status::solved, Status::unsolvable, Status::unknown})
    CHECK(seen[status] > 30);
}

TEST_CASE("auto without its complete methods can find a tower, and otherwise gives up") {
  const SolveOptions guessing{.without = {"graph", " SAT", "cover", "local-search"}};
  CHECK(solve(generate({.cubes = 3000}), guessing).status == Status::solved);
  CHECK(solve(generate({.family = Family::balanced, .cubes = 40}), guessing).cause ==
        Cause::gave_up);
  const auto refusal = [](const SolveOptions& options) {
    return error_of([&] { return solve(too_hard(), options); });
  };
  CHECK_HAS(refusal({.without = {"infer"}}), "--without: 'infer' is not one of presolve, graph");
  CHECK_HAS(refusal({.engine = Engine::graph, .without = {"sat"}}), "another engine");
  CHECK_HAS(refusal({.cross_check = true, .without = {"sat"}}), "another engine");
  CHECK_HAS(refusal({.shard = Shard{1, 2}, .without = {"sat"}}), "another engine");
}

TEST_CASE("graph agrees with brute force") {
  check_against_brute_force({.engine = Engine::graph}, 6000);
}
TEST_CASE("backtrack agrees with brute force") {
  check_against_brute_force({.engine = Engine::backtrack}, 2000);
}
TEST_CASE("infer agrees with brute force") {
  check_against_brute_force({.engine = Engine::infer}, 2000);
}
TEST_CASE("sat on pairs agrees with brute force") {
  check_against_brute_force({.engine = Engine::sat}, 2000);
}
TEST_CASE("sat on orientation agrees with brute force") {
  check_against_brute_force({.engine = Engine::sat, .encoding = Encoding::orientation}, 2000);
}

TEST_CASE("the engines agree beyond the reach of brute force") {
  Random random(2);
  for (int sample = 0; sample < samples(400); ++sample) {
    const Puzzle puzzle = small_puzzle(random, 34);
    INFO(text_of(puzzle));
    const Status expected = solve(puzzle, {.engine = Engine::sat}).status;
    REQUIRE(solve(puzzle, {.engine = Engine::graph}, {.threads = 3}).status == expected);
    REQUIRE(solve(puzzle, {}, {.threads = 2}).status == expected);
  }
}

TEST_CASE("the engines agree where parity splits the axes") {
  int refuted = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Puzzle puzzle = hidden_faces_settled(42 + seed, seed);
    CAPTURE(seed);
    const Status expected = solve(puzzle, {.engine = Engine::sat}).status;
    CHECK(solve(puzzle, {.engine = Engine::graph}).status == expected);
    CHECK(solve(puzzle).status == expected);
    refuted += expected == Status::unsolvable ? 1 : 0;
  }
  CHECK(refuted > 20);
}

TEST_CASE("the engines agree where colors are weighed in floating point") {
  int solved = 0;
  int refuted = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    // Colors that stay near their cubes keep the formula easy for SAT.
    Random random(seed);
    std::vector<Color> faces = band(260, random);
    for (std::uint64_t typo = 0; typo < seed % 3; ++typo)
      std::swap(faces[random.below(faces.size())], faces[random.below(faces.size())]);
    const Puzzle puzzle = numbered(faces);
    const PairGraph graph(puzzle);
    const Propagator forced(graph, hidden_bounds_for(graph, Goal::any));
    const Status expected = solve(puzzle, {.engine = Engine::sat}).status;
    CAPTURE(seed);
    CHECK(solve(puzzle, {.engine = Engine::graph}).status == expected);
    if (!forced.consistent() || open_cubes(forced.bounds()) <= tuning::few_open_cubes) continue;
    ++(expected == Status::unsolvable ? refuted : solved);
  }
  CHECK(solved >= 2);
  CHECK(refuted >= 2);
}

TEST_CASE("every instance gets the answer in its comment") {
  const auto instances = all_instances();
  CHECK(instances.size() > 20);
  for (const auto& [name, puzzle, facts] : instances) {
    for (const Engine engine : {Engine::automatic, Engine::graph, Engine::sat, Engine::backtrack}) {
      if (engine == Engine::graph && !puzzle.shape().is_cube()) continue;
      if (engine == Engine::sat && puzzle.cube_count() > 31) continue;
      if (engine == Engine::backtrack && puzzle.cube_count() > 12) continue;
      CAPTURE(name, name_of(engine));
      CHECK(name_of(solve(puzzle, {.engine = engine}).status) == facts.at("answer"));
    }
  }
}

TEST_CASE("planted puzzles are solved at every scale") {
  for (const std::size_t cubes : {100, 300, 1000, 5000, 45'000}) {
    for (std::uint64_t seed = 1; seed <= (cubes <= 1000 ? 5 : 1); ++seed) {
      CAPTURE(cubes, seed);
      CHECK(solve(generate({.cubes = cubes, .seed = seed}), {}, {.threads = 2}).status ==
            Status::solved);
    }
  }
}

TEST_CASE("a small unsolvable part is found next to a hopeless one") {
  const Puzzle puzzle = numbered(side_by_side(too_hard(), instance("sheffield-impossible").puzzle));
  const Result result = solve(puzzle);
  CHECK(result.status == Status::unsolvable);
  CHECK_HAS(result.reason, "cubes 151, 152, 153 and 154");
}

TEST_CASE("guessing and walking find towers, and never refute") {
  const PairGraph impossible(instance("sheffield-impossible").puzzle);
  CHECK_FALSE(
      make_belief_search(impossible, 1, Budget())->advance(20 * millisecond_effort, Budget()));
  CHECK_FALSE(make_local_search(impossible, 1)->advance(20 * millisecond_effort, Budget()));

  Random random(4);
  std::vector<Color> faces(6000);
  for (Color& color : faces) color = random.below(1450);
  const Puzzle roomy = numbered(faces);
  const PairGraph graph(roomy);
  const auto result = make_local_search(graph, 1)->advance(unlimited_effort, Budget());
  CHECK_FALSE(find_fault(roomy, result.value_or(Finding()).tower));
}

TEST_CASE("walking stacks loose prisms, and shows no dead edge") {
  const auto walk = [](const auto& pieces) {
    return make_local_search(pieces, 1)->advance(1000 * millisecond_effort, Budget());
  };
  for (const Shape& shape : {Shape::prism(3, false), Shape::prism(4), Shape::prism(7)}) {
    const Puzzle prisms = generate({.cubes = 500, .shape = shape, .colors = 3000});
    REQUIRE(find_fault(prisms, Tower(500)));
    CHECK_FALSE(find_fault(prisms, walk(prisms).value_or(Finding()).tower));
    if (!has_pair_graph(shape)) continue;
    const PairGraph graph(prisms);
    CHECK_FALSE(find_fault(prisms, walk(graph).value_or(Finding()).tower));
    CHECK_FALSE(walk(graph.hiding(std::array{edge_id(7, 0)})));
  }
}

TEST_CASE("a symmetric puzzle is folded, and only true towers unfold") {
  Random random(5);
  int lifted = 0;
  for (int sample = 0; sample < 300; ++sample) {
    // Copies of a small puzzle around a ring, with each face's color from some other copy.
    const Puzzle base = small_puzzle(random, 3);
    const Color copies = 2 + random.below(40);
    const auto colors = static_cast<Color>(base.color_count());
    std::vector<Color> faces;
    for (std::size_t cube = 0; cube < base.cube_count(); ++cube) {
      std::array<Color, 6> shifts{};
      for (Color& shift : shifts) shift = random.below(copies);
      for (Color copy = 0; copy < copies; ++copy) {
        const auto rotation = static_cast<Rotation>(random.below(24));
        for (std::size_t position = 0; position < 6; ++position) {
          const std::size_t face = Shape::cube().face_at(rotation, position);
          faces.push_back(base.faces(cube)[face] + (colors * ((copy + shifts[face]) % copies)));
        }
      }
    }
    const Puzzle puzzle = numbered(faces);
    const PairGraph graph(puzzle);
    const auto result =
        make_quotient_search(graph, 1, Budget())->advance(millisecond_effort, Budget());
    if (!result) continue;
    INFO(text_of(puzzle));
    CHECK_FALSE(find_fault(puzzle, result->tower));
    ++lifted;
  }
  CHECK(lifted > 50);
}

TEST_CASE("a limit makes every engine say unknown") {
  const Puzzle puzzle = too_hard();
  const std::atomic<bool> canceled = true;
  for (const Engine engine :
       {Engine::automatic, Engine::sat, Engine::backtrack, Engine::graph, Engine::infer}) {
    CAPTURE(name_of(engine));
    const Result late =
        solve(puzzle, {.engine = engine}, {.deadline = deadline_after(0.05), .threads = 2});
    CHECK(late.status == Status::unknown);
    CHECK_HAS(late.reason, "time limit");
    CHECK_HAS(solve(puzzle, {.engine = engine}, {.cancel = &canceled}).reason, "interrupted");
  }
}

TEST_CASE("one thread and one seed repeat exactly") {
  Random random(5);
  std::vector<Color> faces(1800);
  for (Color& color : faces) color = random.below(420);
  const Puzzle puzzle = numbered(faces);
  const Result first = solve(puzzle, {.seed = 9});
  CHECK(first.status == Status::solved);
  CHECK(solve(puzzle, {.seed = 9}).tower == first.tower);
}

TEST_CASE("the cross-check confirms, admits a lone answer, and catches a disagreement") {
  const auto check_of = [](const Result& result) {
    return result.cross_check.value_or(CrossCheck{.backtracker = Engine::sat});
  };
  const CrossCheck small = check_of(solve(instance("parker-1967").puzzle, {.cross_check = true}));
  CHECK((small.confirmed && small.backtracker == Engine::backtrack));
  const CrossCheck large = check_of(solve(instance("formula-30-pi").puzzle, {.cross_check = true}));
  CHECK((large.confirmed && large.backtracker == Engine::graph));

  const auto against_sat = [](Status other) {
    return cross_check(Engine::graph, Budget(), [&](Engine engine, const Budget&) {
      return Result{.status = engine == Engine::sat ? Status::unsolvable : other};
    });
  };
  CHECK(against_sat(Status::unknown).status == Status::unsolvable);
  CHECK_FALSE(check_of(against_sat(Status::unknown)).confirmed);
  CHECK_HAS(error_of<CheckError>([&] { return against_sat(Status::solved); }), "disagree");
}

}  // namespace insanity::tests

#include "insanity/rules.hpp"

#include <fmt/format.h>

#include "insanity/analysis.hpp"
#include "insanity/dimacs.hpp"
#include "insanity/generate.hpp"
#include "insanity/mend.hpp"
#include "puzzle/symmetry.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

// The test of random calls draws rules too, for all engines, counts, shards and certificates.
namespace insanity::tests {
namespace {

std::vector<Rule> rules_in(const std::string& text) {
  std::istringstream in(text);
  return read_rules(in, "mine");
}

}  // namespace

TEST_CASE("rules: every encoding and format keeps a tower that obeys them, if there is one") {
  const Shell shell;
  Random random(1);
  std::array<int, 2> verdicts{};
  for (std::size_t sample = 0; sample < 90; ++sample) {
    const Shape shape = sample % 3 == 0 ? Shape::prism(4) : Shape::cube();
    const Puzzle plain = generate({.cubes = 4, .seed = random.next(), .shape = shape});
    const Puzzle puzzle = plain.under(random_rules(random, plain, 2 + random.below(3)));
    const std::vector<std::vector<std::string>> solvers{
        {}, {"cadical", "{icnf}"}, {"clasp", "{opb}"}, {"clasp", "{wcnf}"}, {"cadical"}};
    const std::vector<std::string>& solver = solvers[sample % solvers.size()];
    if (!solver.empty() && !shell.has_solver(solver.front())) continue;
    const bool solvable = has_tower(puzzle);
    ++verdicts.at(solvable ? 1 : 0);
    for (const char* name : {"pairs", "orientation", "textbook"}) {
      CAPTURE(sample, name);
      REQUIRE(
          solve(puzzle, {.engine = Engine::sat, .encoding = parse_encoding(name), .solver = solver})
              .status == (solvable ? Status::solved : Status::unsolvable));
    }
  }
  CHECK(std::ranges::min(verdicts) > 5);
}

TEST_CASE("rules: large puzzles are solved under those that a tower obeys") {
  Random random(2);
  for (const GenerateOptions& options :
       std::vector<GenerateOptions>{{.cubes = 2000},
                                    {.cubes = 1000, .colors = 1500},
                                    {.cubes = 400, .shape = Shape::prism(6)},
                                    {.cubes = 400, .shape = Shape::prism(7, false)},
                                    {.cubes = 200, .shape = Shape::prism(4)}}) {
    const Puzzle plain = generate(options);
    Tower tower = solve(plain).tower;
    for (Rotation& rotation : tower)
      rotation = turned(options.shape, rotation, tower_symmetries(options.shape).back());
    for (const std::size_t count : {1, 10, 100}) {
      CAPTURE(options.cubes, options.shape.name(), count);
      const Puzzle puzzle = plain.under(random_rules(random, plain, count, tower));
      CHECK_FALSE(find_fault(puzzle, solve(puzzle).tower));
    }
  }
}

TEST_CASE("rules: two that would direct one cycle both ways are refuted with a certificate") {
  Random random(3);
  int refuted = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Puzzle plain = generate({.cubes = seed < 25 ? 40U : 150U, .seed = seed});
    const Tower tower = solve(plain).tower;
    const std::size_t other = 1 + random.below(39);
    const Puzzle puzzle =
        plain.under({{0, "front", plain.color_name(plain.color_at(0, tower[0], 0))},
                     {other, "back", plain.color_name(plain.color_at(other, tower[other], 0))}});
    const auto [result, certificate] = prove(puzzle, {.engine = Engine::graph});
    if (result.status != Status::unsolvable) continue;
    ++refuted;
    REQUIRE(verdict_on(puzzle, {certificate}) == "valid");
    // Not even with the heading of the puzzle without them.
    REQUIRE(verdict_on(plain, {sealed(plain, body_of(certificate))}) != "valid");
  }
  CHECK(refuted > 5);
}

TEST_CASE("rules: a clash is certified however many towers there are without them") {
  std::vector<Color> faces = faces_of(generate({.cubes = 300, .colors = 900}));
  // Both of these cubes have color 0 opposite color 1, and neither elsewhere.
  std::ranges::copy(std::array<Color, 12>{0, 1, 2, 3, 4, 5, 0, 1, 6, 7, 8, 9}, faces.begin());
  const Puzzle plain = numbered(faces);
  for (const char* second : {"require 2:front=0", "require 2:back=1"}) {
    const Puzzle puzzle = plain.under(rules_in(std::string("require 1:front=0\n") + second));
    const auto [result, certificate] = prove(puzzle);
    CHECK_HAS(result.reason, "no tower obeys the rules");
    CHECK(verdict_on(puzzle, {certificate}) == "valid");
  }
}

TEST_CASE("rules: they read as people type them, and bad ones are refused by name") {
  const Puzzle plain = instance("parker-1967").puzzle;
  const Puzzle clean = plain.under({{2, "front", "R"}, {2, "left", "G", false}});
  for (const char* text :
       {"require 3:front=R\nforbid 3:left=G\n",
        "\xef\xbb\xbf# mine\r\n\r\nFORBID\t3 : Left = g # why\r\nRequire 3:FRONT=r",
        "forbid,3:left=G,\n,\nrequire;3:front=R\nrequire 3:front=R\n"}) {
    CHECK(plain.under(rules_in(text)) == clean);
    CHECK(puzzle_hash(plain.under(rules_in(text))) == puzzle_hash(clean));
  }
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"require 5:front=R", "no real cube: they are 1 to 4"},
           {"require 1:top=R", "no real side: they are front, back, left, right"},
           {"forbid 1:front=Z", "no real color"},
           {"require 1:front=R require 2:front=G", "no real color"},
           {"require 1:front=", "no real color"},
           {"\nrequire 0:front=R", "mine:2: "},
           {"1:front=R", "is not a rule"},
           {"allow 1:front=R", "is not a rule"},
           {"require 1 front R", "is not a rule"}})
    CHECK_HAS(error_of([&, &own = text] { return plain.under(rules_in(own)); }), cause);
  CHECK_HAS(error_of([] { return parse_rule("front=R", false); }), "--forbid: ");

  CHECK_HAS(error_of([&] { return find_obstacle(clean); }), "without rules");
  CHECK_HAS(error_of([&] { return find_tallest(clean); }), "without rules");
  CHECK_HAS(error_of([&] { return find_repainting(clean); }), "without rules");
  CHECK_HAS(error_of([&] { return play_game(clean); }), "without rules");
}

TEST_CASE("rules: what the program stores under them holds under no others") {
  const Shell shell;
  shell.must("cp instances/parker-1967.txt p");
  shell.write("mine", "require 1:front=B\nforbid 1:left=G\nforbid 1:right=G\n");
  CHECK(shell.run("insanity solve p --rules mine --proof proof -o verdict.json").code == 1);
  CHECK_HAS(shell.read("verdict.json"), R"("rules": ["require 1:front=B", )");
  CHECK(shell.run("insanity solve p --rules mine --checkpoint state").code == 1);
  CHECK(shell.run("insanity solve p --rules mine --shard 1/1 -o shard.json").code == 3);

  const std::string same = " --forbid 1:right=G --require 1:front=B --forbid 1:left=G";
  CHECK_HAS(shell.must("insanity check p proof" + same), "no tower obeys the rules");
  CHECK(shell.run("insanity merge p shard.json" + same).code == 1);
  CHECK(shell.run("insanity solve p --checkpoint state" + same).code == 1);
  for (const std::string other : {"", " --require 1:front=B"}) {
    CHECK_HAS(shell.run("insanity check p proof" + other).out, "for other rules");
    CHECK_HAS(shell.run("insanity merge p shard.json" + other).err, "for other rules");
    CHECK_HAS(shell.run("insanity solve p --checkpoint state" + other).err, "for other rules");
  }
  CHECK_HAS(shell.run("insanity solve p --rules mine -o mine").err, "is an input");
  CHECK(shell.run("insanity tallest p --rules mine").code == 2);
}

TEST_CASE("rules: verify, decode and a run that ends undecided heed them") {
  const Shell shell;
  shell.must("cp instances/parker-1967.txt p; insanity solve p --require 1:back=B -o t.json");
  shell.must("insanity solve p --require 1:back=B -o t.txt");
  shell.must(
      R"(echo front back left right > sides; awk '/^ *[1-4] /{print $2,$3,$4,$5}' t.txt >> sides)");
  for (const std::string tower : {"t.json", "t.txt", "sides"}) {
    CAPTURE(tower);
    shell.must(
        fmt::format("insanity verify p {0} && insanity verify p --require 1:back=B {0}", tower));
    const Outcome broken = shell.run("insanity verify p --forbid 1:back=B " + tower);
    CHECK(broken.code == 1);
    CHECK_HAS(broken.out, "rule");
  }
  if (shell.has_solver("cadical")) {
    for (const std::string side : {"front", "back", "left", "right"}) {
      shell.must(
          fmt::format("insanity encode p {0} | cadical | insanity decode p - {0} | "
                      "insanity verify p - {0}",
                      "--require 1:" + side + "=B"));
    }
  }
  // A tower from before the rules is no answer under them.
  shell.must("insanity generate --cubes 40 -o q; insanity solve q -o old.json");
  const Outcome undecided = shell.run(
      "insanity solve q --forbid 1:front=1 --engine backtrack --time-limit 0.2 -o old.json");
  CHECK(undecided.code == 3);
  CHECK_HAS(shell.read("old.json"), "unknown");
}

}  // namespace insanity::tests

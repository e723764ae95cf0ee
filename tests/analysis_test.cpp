#include "insanity/analysis.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "puzzle/pieces.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// Cubes half of the time, and otherwise prisms of all kinds.
Puzzle any_puzzle(Random& random, std::size_t most_cubes) {
  if (random.below(2) == 0) return small_puzzle(random, most_cubes);
  return small_puzzle(random, most_cubes + 1,
                      Shape::prism(3 + random.below(3), random.below(2) == 0));
}

/// The least of a tower's looks as it is turned round and, if the pieces allow that, inverted.
std::vector<Color> look(const Puzzle& puzzle, const Tower& tower) {
  const Shape& shape = puzzle.shape();
  const std::size_t sides = shape.side_count();
  constexpr std::array<std::size_t, 4> around_cube{0, 3, 1, 2};
  std::set<std::vector<Color>> looks;
  for (std::size_t turn = 0; turn < (shape.rotation_count() > sides ? 2 * sides : sides); ++turn) {
    std::vector<Color> colors;
    for (std::size_t cell = 0; cell < tower.size() * sides; ++cell) {
      const std::size_t side =
          (turn < sides ? turn + (cell % sides) : turn - (cell % sides)) % sides;
      colors.push_back(puzzle.color_at(cell / sides, tower[cell / sides],
                                       shape.is_cube() ? around_cube[side] : side));
    }
    looks.insert(colors);
  }
  return *looks.begin();
}

Puzzle subset(const Puzzle& puzzle, unsigned bits) {
  std::vector<std::size_t> cubes;
  for (; bits != 0; bits &= bits - 1) cubes.push_back(std::countr_zero(bits));
  return select_cubes(puzzle, cubes);
}

/// For the player to move: 1 for a win, 0 for a draw, -1 for a loss.
int minimax(const Puzzle& puzzle, Tower& line) {
  if (line.size() == puzzle.cube_count()) return 0;
  const Puzzle so_far = subset(puzzle, (2U << line.size()) - 1);
  int best = -1;
  for (std::size_t rotation = 0; rotation < puzzle.shape().rotation_count() && best < 1;
       ++rotation) {
    line.push_back(static_cast<Rotation>(rotation));
    if (!find_fault(so_far, line)) best = std::max(best, -minimax(puzzle, line));
    line.pop_back();
  }
  return best;
}

}  // namespace

TEST_CASE("counts and whole sets of looks agree with brute force") {
  Random random(1);
  for (int sample = 0; sample < 700; ++sample) {
    const Puzzle puzzle = any_puzzle(random, sample % 4 == 0 ? 4 : 3);
    INFO(text_of(puzzle));
    const std::uint64_t arrangements = count_arrangements(puzzle);
    const Counts counts = count(puzzle).value_or(Counts());
    REQUIRE(counts.arrangements == std::to_string(arrangements));
    REQUIRE(counts.towers ==
            std::to_string(arrangements /
                           (puzzle.shape().is_cube() ? 8 : puzzle.shape().rotation_count())));
    if (arrangements > 1500) continue;

    std::set<std::vector<Color>> looks;
    std::set<std::vector<std::size_t>> ordered_pairs;
    any_tower(puzzle, [&](const Tower& tower) {
      looks.insert(look(puzzle, tower));
      std::vector<std::size_t> pairs;
      for (const Rotation rotation : tower) {
        pairs.insert(pairs.end(), {puzzle.shape().face_at(rotation, 0) / 2,
                                   puzzle.shape().face_at(rotation, 2) / 2});
      }
      ordered_pairs.insert(pairs);
      return false;
    });
    REQUIRE(counts.factor_pairs.value_or("none") ==
            (puzzle.shape().is_cube() ? std::to_string(ordered_pairs.size() / 2) : "none"));
    std::multiset<std::vector<Color>> listed;
    for_each_look(puzzle, [&](const Tower& tower) {
      return listed.insert(look(puzzle, tower)) != listed.end();
    });
    REQUIRE(std::ranges::equal(listed, looks));
  }
}

TEST_CASE("the engines for prisms agree with brute force") {
  Random random(2);
  for (int sample = 0; sample < 600; ++sample) {
    const Puzzle puzzle =
        small_puzzle(random, 5, Shape::prism(3 + random.below(10), random.below(2) == 0));
    INFO(text_of(puzzle));
    REQUIRE(text_of(parse(text_of(puzzle))) == text_of(puzzle));
    const Status expected = has_tower(puzzle) ? Status::solved : Status::unsolvable;
    for (const Engine engine : {Engine::automatic, Engine::sat, Engine::backtrack}) {
      REQUIRE(solve(puzzle, {.engine = engine}).status == expected);
    }
  }
}

TEST_CASE("instances have the counts and obstacles in their comments") {
  for (const auto& [name, puzzle, facts] : all_instances()) {
    CAPTURE(name);
    if (facts.contains("arrangements")) {
      const Counts counts = count(puzzle).value_or(Counts());
      CHECK(counts.arrangements == facts.at("arrangements"));
      CHECK(counts.factor_pairs == facts.at("factor pairs"));
    }
    if (facts.contains("smallest obstacle") && name != "formula-30-e") {
      CHECK(std::to_string(find_obstacle(puzzle).cubes.size()) == facts.at("smallest obstacle"));
    }
  }
}

TEST_CASE("independent parts multiply without being listed") {
  std::vector<Color> faces;
  for (Color cube = 0; cube < 1000; ++cube) faces.insert(faces.end(), 6, cube);
  const std::string arrangements = count(numbered(faces)).value_or(Counts()).arrangements;
  CHECK(arrangements.size() == 1381);
  CHECK(arrangements.starts_with("16264"));
  CHECK(arrangements.ends_with("9376"));
}

TEST_CASE("each kind of refutation has its reason, from any engine") {
  for (const auto& [puzzle, reason] : std::vector<std::pair<Puzzle, std::string>>{
           {parse("a a a a a a\na a a a a a\n"), "too few colors"},
           {parse("a a a a a b\na a a a b b\n"), "'b' is on only 3 faces"},
           {parse("a a a a a a\na b a c a d\n"), "cubes 1 and 2 show color 'a' at least 6 times"},
           {instance("formula-30-sqrt3").puzzle, "no factor exists"},
           {instance("classroom-3").puzzle, "and these cubes have 3. This is known"},
           {instance("formula-30-pi").puzzle, "a complete search ruled out every way"}}) {
    CHECK_HAS(solve(puzzle).reason, reason);
    CHECK_HAS(solve(puzzle, {.engine = Engine::sat}).reason, reason);
  }
}

TEST_CASE("the game agrees with plain minimax, all along its line") {
  Random random(4);
  std::set<Winner> winners;
  for (int sample = 0; sample < 250; ++sample) {
    const Puzzle puzzle = any_puzzle(random, sample % 5 == 0 ? 4 : 3);
    INFO(text_of(puzzle));
    const GameResult game = play_game(puzzle).value_or(GameResult());
    winners.insert(game.winner);
    int value =
        game.winner == Winner::draw ? 0 : 1 - (2 * static_cast<int>(game.winner == Winner::second));
    CHECK((game.line.size() == puzzle.cube_count()) == (game.winner == Winner::draw));
    for (Tower line; line.size() < game.line.size(); value = -value) {
      REQUIRE(minimax(puzzle, line) == value);
      line.push_back(game.line[line.size()]);
    }
    CHECK_FALSE(find_fault(subset(puzzle, (1U << game.line.size()) - 1), game.line));
  }
  CHECK(winners.size() == 3);
}

TEST_CASE("the analyses print their JSON, and say so when time runs out") {
  const Shell shell;
  CHECK(shell.must("insanity count instances/mutando.txt --json") ==
        R"({"arrangements": "256", "towers": "32", "factor_pairs": "4"})"
        "\n");
  CHECK(shell.must("insanity solve instances/mutando.txt --all --json | wc -l") == "1\n");
  CHECK(shell.must("insanity solve instances/drive-ya-crazy.txt --all --limit 5 --json | wc -l") ==
        "5\n");
  CHECK_HAS(shell.must("insanity obstacle instances/parker-1967.txt --json"), R"("size": null)");
  shell.must("insanity generate --family balanced --cubes 150 -o hard.txt");
  for (const std::string command :
       {"count hard.txt", "game hard.txt", "obstacle hard.txt", "solve hard.txt --all",
        "obstacle instances/formula-30-e.txt"}) {
    const Outcome outcome = shell.run("insanity " + command + " --json --time-limit 0.2");
    CHECK(outcome.code == 3);
    CHECK_HAS(outcome.out, command.ends_with("-e.txt") ? R"("smallest": false)" : "time limit");
  }
}

TEST_CASE("prisms go through the commands, or are refused by name") {
  const Shell shell;
  shell.must(
      "insanity generate --shape prism:5 --no-flip --cubes 9 -o p; insanity solve p --json -o t; "
      "insanity verify p t");
  CHECK_HAS(shell.read("t"), R"({"cube": 9, "sides": [")");
  shell.must(
      "insanity encode p | (cadical || true) | insanity decode p -; insanity bench p; tail -n +2 p "
      "| insanity count - --shape prism:5");
  shell.write("mirrored", "prism:3\na b c\na c b\na b c\n");
  CHECK_HAS(shell.must("insanity draw tower mirrored"), "turned over");
  CHECK_HAS(shell.must("insanity moves mirrored --fewest-flips"), "turned over: 2\n");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"solve p --engine graph", "the graph engine needs cubes"},
           {"encode p --encoding pairs", "the pairs encoding needs cubes"},
           {"draw nets p", "drawing nets needs cubes"},
           {"solve p --shape prism:5", "the file says 'prism:5 no-flip'"},
           {"solve instances/mutando.txt --shape prism:6", "the file says 'cube'"},
           {"solve instances/mutando.txt --no-flip", "--no-flip contradicts"},
           {"generate --shape prism:13", "K from 3 to 12"}}) {
    const Outcome outcome = shell.run("insanity " + command);
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.err, cause);
  }
}

}  // namespace insanity::tests

#include "insanity/mend.hpp"

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "insanity/analysis.hpp"
#include "insanity/generate.hpp"
#include "insanity/makers.hpp"
#include "puzzle/pieces.hpp"
#include "questions/mend/bounder.hpp"
#include "questions/mend/budget_formula.hpp"
#include "questions/mend/optimizer.hpp"
#include "sat/linked_solver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// Cubes and prisms, with too few colors, enough, or too many.
Puzzle mendable_puzzle(Random& random) {
  const Shape shape = random.below(2) == 0
                          ? Shape::cube()
                          : Shape::prism(3 + random.below(3), random.below(2) == 0);
  const std::size_t cubes = 1 + random.below(shape.is_cube() ? 4 : 5);
  if (random.below(2) == 0) return small_puzzle(random, cubes, shape);
  return generate({.family = Family::uniform,
                   .cubes = cubes,
                   .seed = random.next(),
                   .shape = shape,
                   .colors = 1 + random.below(cubes + 1)});
}

std::size_t differing_faces(const Puzzle& puzzle, const Puzzle& other) {
  std::size_t count = 0;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    for (std::size_t face = 0; face < puzzle.shape().face_count(); ++face)
      count +=
          puzzle.color_name(puzzle.faces(cube)[face]) != other.color_name(other.faces(cube)[face])
              ? 1
              : 0;
  }
  return count;
}

Puzzle first_cubes(const Puzzle& puzzle, std::size_t count) {
  std::vector<std::size_t> cubes(count);
  std::iota(cubes.begin(), cubes.end(), 0);
  return select_cubes(puzzle, cubes);
}

/// With no help from annealing, which would otherwise settle most of these first.
std::size_t bound_by_search(const Puzzle& puzzle, Remedy remedy) {
  const Placements placements(puzzle, remedy);
  mend::Bounder bounder(placements, Budget());
  REQUIRE(bounder.advance(unlimited_effort, INT_MAX, Budget()));
  return bounder.bound();
}

bool sat_finds_layout(const Puzzle& puzzle, std::size_t most_cost) {
  const Placements placements(puzzle, Remedy::repaint);
  const mend::BudgetFormula formula(placements, most_cost);
  const sat::Answer answer =
      sat::LinkedSolver(formula, SatBackend::cadical, 0, Budget()).solve(Budget(), 1'000'000);
  if (answer.verdict != sat::Verdict::satisfiable) return false;
  CHECK(
      std::cmp_less_equal(Loads(placements, formula.read_layout(answer.model)).cost(), most_cost));
  return true;
}

}  // namespace

TEST_CASE("the tallest tower and the longest start agree with brute force") {
  Random random(1);
  for (std::uint64_t sample = 0; sample < 2000; ++sample) {
    const Puzzle puzzle = mendable_puzzle(random);
    CAPTURE(text_of(puzzle));
    const Tallest tallest = find_tallest(puzzle, {.seed = sample});
    REQUIRE(tallest.optimal());
    REQUIRE(tallest.height() == tallest_height(puzzle));
    REQUIRE(!find_fault(select_cubes(puzzle, tallest.stack.cubes), tallest.stack.rotations));
    REQUIRE(bound_by_search(puzzle, Remedy::leave_out) == puzzle.cube_count() - tallest.height());
    const Tallest start = find_tallest(puzzle, {.in_order = true});
    REQUIRE(start.optimal());
    REQUIRE(start.stack.cubes.back() + 1 == start.height());
    REQUIRE((start.height() == puzzle.cube_count() ||
             !has_tower(first_cubes(puzzle, start.height() + 1))));
  }
}

TEST_CASE("the fewest faces to repaint agree with brute force") {
  Random random(2);
  for (std::uint64_t sample = 0; sample < 2000; ++sample) {
    const Puzzle puzzle = mendable_puzzle(random);
    CAPTURE(text_of(puzzle));
    const Repainting mend = find_repainting(puzzle, {.seed = sample});
    REQUIRE(mend.optimal());
    REQUIRE(mend.faces.size() == fewest_repeats(puzzle));
    REQUIRE(differing_faces(puzzle, mend.mended) == mend.faces.size());
    REQUIRE(!find_fault(mend.mended, mend.tower));
    REQUIRE(mend.mended.color_count() == std::max(puzzle.color_count(), puzzle.cube_count()));
    REQUIRE(bound_by_search(puzzle, Remedy::repaint) == mend.faces.size());
    if (sample % 8 != 0) continue;
    REQUIRE(sat_finds_layout(puzzle, mend.faces.size()));
    REQUIRE((mend.faces.empty() || !sat_finds_layout(puzzle, mend.faces.size() - 1)));
  }
}

TEST_CASE("whenever a limit comes, the bounds are true") {
  Random random(3);
  std::size_t unfinished = 0;
  for (int sample = 0; sample < 600; ++sample) {
    const Puzzle puzzle =
        sample % 2 == 0 ? mendable_puzzle(random)
                        : generate({.family = Family::uniform, .cubes = 12, .seed = random.next()});
    const auto soon = [&] {
      return Limits{.deadline = deadline_after(1e-6 * random.below(sample + 1))};
    };
    CAPTURE(text_of(puzzle));
    for (const bool in_order : {false, true})
      REQUIRE(find_tallest(puzzle, {.in_order = in_order}, soon()).upper_bound >=
              find_tallest(puzzle, {.in_order = in_order}).height());
    const Repainting hurried = find_repainting(puzzle, {}, soon());
    REQUIRE(hurried.lower_bound <= find_repainting(puzzle).faces.size());
    unfinished += hurried.optimal() ? 0 : 1;
  }
  CHECK(unfinished > 0);
}

TEST_CASE("beliefs see through a few typos") {
  Random random(4);
  std::vector<Color> faces = faces_of(generate({.cubes = 3000}));
  for (int typo = 0; typo < 5; ++typo) faces[random.below(faces.size())] = random.below(3000);
  const Puzzle puzzle = numbered(faces);
  const Placements placements(puzzle, Remedy::repaint);
  const Tower near = mend::find_near_miss(puzzle, 0, Budget()).value_or(Tower(3000));
  CHECK(Loads(placements, placements.layout_of(near)).cost() <= 8);
}

TEST_CASE("the costs of independent parts add up") {
  std::vector<Color> faces;
  for (Color copy = 0; copy < 50; ++copy) {
    for (const Color color : faces_of(instance("classroom-3").puzzle))
      faces.push_back(color + (4 * copy));
  }
  CHECK(find_tallest(numbered(faces)).upper_bound == 150);
  CHECK(find_repainting(numbered(faces)).lower_bound == 50);
}

TEST_CASE("a minimal obstacle of a random puzzle is one") {
  const Puzzle puzzle = generate({.family = Family::uniform, .cubes = 40});
  const Obstacle obstacle = find_obstacle(puzzle, {.minimal_only = true});
  CHECK(solve(select_cubes(puzzle, obstacle.cubes), {.certify = true}).status ==
        Status::unsolvable);
  for (std::size_t place = 0; place < obstacle.cubes.size(); ++place) {
    std::vector<std::size_t> rest = obstacle.cubes;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place));
    CHECK(solve(select_cubes(puzzle, rest)).status == Status::solved);
  }
}

TEST_CASE("the moves of prisms lead to the nearest tower") {
  Random random(5);
  for (int sample = 0; sample < 300; ++sample) {
    const std::size_t sides = 3 + random.below(4);
    const Puzzle puzzle = small_puzzle(random, 4, Shape::prism(sides, sample % 4 != 0));
    std::size_t fewest = SIZE_MAX;
    std::pair<std::size_t, std::size_t> fewest_by_flips{SIZE_MAX, SIZE_MAX};
    any_tower(puzzle, [&](const Tower& tower) {
      std::pair<std::size_t, std::size_t> own{0, 0};
      for (const Rotation rotation : tower) {
        own.first += rotation / sides;
        own.second += (rotation / sides) + std::min(rotation % sides, sides - (rotation % sides));
      }
      fewest = std::min(fewest, own.second);
      fewest_by_flips = std::min(fewest_by_flips, own);
      return false;
    });
    if (fewest == SIZE_MAX) continue;
    CAPTURE(text_of(puzzle));
    REQUIRE(fewest_moves(puzzle).turns.size() == fewest);
    const Moves moves = fewest_flips(puzzle);
    REQUIRE(std::pair<std::size_t, std::size_t>(std::ranges::count_if(moves.turns, &Turn::flips),
                                                moves.turns.size()) == fewest_by_flips);
    std::vector<Color> faces = faces_of(puzzle);
    for (const Turn& turn : moves.turns) {
      const auto own = std::span(faces).subspan(turn.cube * sides, sides);
      if (turn.flips) std::ranges::reverse(own.subspan(1));
      if (!turn.flips)
        std::ranges::rotate(own, own.begin() + static_cast<std::ptrdiff_t>(turn.from));
    }
    REQUIRE(!find_fault(numbered(faces, puzzle.shape()), Tower(puzzle.cube_count())));
  }
}

TEST_CASE("tallest and repaint give their best when they are interrupted") {
  const Shell shell;
  shell.must("insanity generate --family uniform --cubes 300 -o p; echo old > result");
  const auto interrupted = [&](const std::string& command) {
    CHECK(shell
              .run("rm -f log; insanity " + command +
                   " p --progress --json -o result 2> log & until grep -q ' to ' log; do sleep "
                   "0.1; done; kill $!; wait $!")
              .code == 3);
    return nlohmann::json::parse(shell.read("result"));
  };
  const auto tallest = interrupted("tallest");
  CHECK(tallest.at("optimal") == false);
  CHECK(tallest.at("height") < tallest.at("upper_bound"));
  CHECK(tallest.at("tower").size() + tallest.at("left_out").size() == 300);
  const auto repaint = interrupted("repaint --write mended");
  CHECK(repaint.at("faces").size() == repaint.at("repaints"));
  shell.must("insanity verify mended result");
}

}  // namespace insanity::tests

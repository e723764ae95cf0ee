#include <algorithm>
#include <bit>
#include <set>

#include "insanity/analysis.hpp"
#include "insanity/generate.hpp"
#include "puzzle/pieces.hpp"
#include "questions/obstacle/shrinker.hpp"
#include "support/tuning.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

using CubeSet = std::vector<std::size_t>;
using CubeSets = std::multiset<CubeSet>;

/// Tries all sets, size by size.
CubeSets smallest_obstacles(const Puzzle& puzzle, const auto& stacks) {
  CubeSets found;
  for (std::size_t size = 1; size <= puzzle.cube_count() && found.empty(); ++size) {
    for (unsigned bits = 0; bits < 1U << puzzle.cube_count(); ++bits) {
      if (std::cmp_not_equal(std::popcount(bits), size)) continue;
      CubeSet cubes;
      for (unsigned rest = bits; rest != 0; rest &= rest - 1)
        cubes.push_back(std::countr_zero(rest));
      if (!stacks(select_cubes(puzzle, cubes))) found.insert(cubes);
    }
  }
  return found;
}

struct Listing {
  Obstacle best;
  CubeSets all;
  /// What the checker makes of the certificate.
  CubeSet certified;
};

Listing list_and_certify(const Puzzle& puzzle, std::uint64_t seed, unsigned threads) {
  Listing listing;
  std::stringstream proof;
  listing.best = for_each_obstacle(
      puzzle,
      [&](const Obstacle& one) { return listing.all.insert(one.cubes) != listing.all.end(); },
      {.seed = seed, .proof = &proof}, {.threads = threads});
  if (!listing.best.certified) return listing;
  ProofChecker checker(puzzle);
  checker.add(proof);
  REQUIRE(checker.find_fault().value_or("valid") == "valid");
  listing.certified = checker.smallest_obstacle();
  return listing;
}

void require_obstacles(const Puzzle& puzzle, const CubeSets& expected, Random& random) {
  const auto [best, all, certified] =
      list_and_certify(puzzle, random.next(), 1 + static_cast<unsigned>(random.below(3)));
  REQUIRE(all == expected);
  REQUIRE(best.status == (expected.empty() ? Status::solved : Status::unsolvable));
  if (expected.empty()) return;
  REQUIRE((best.smallest() && best.minimal && best.listed && expected.contains(best.cubes)));
  REQUIRE(certified == best.cubes);
}

/// Gives the one that it has found and certified.
CubeSet require_minimal(const Puzzle& puzzle, const auto& stacks) {
  std::stringstream proof;
  const Obstacle obstacle = find_obstacle(puzzle, {.minimal_only = true, .proof = &proof});
  REQUIRE((obstacle.minimal && obstacle.certified));
  ProofChecker checker(puzzle);
  checker.add(proof);
  REQUIRE(checker.refuted_subset() == obstacle.cubes);
  REQUIRE(checker.smallest_obstacle().empty());
  REQUIRE_FALSE(stacks(select_cubes(puzzle, obstacle.cubes)));
  for (const std::size_t cube : obstacle.cubes) {
    CubeSet rest = obstacle.cubes;
    std::erase(rest, cube);
    REQUIRE(stacks(select_cubes(puzzle, rest)));
  }
  return obstacle.cubes;
}

bool solver_stacks(const Puzzle& puzzle) {
  return solve(puzzle, {}, {.threads = 1}).status == Status::solved;
}

Shape any_shape(Random& random) {
  if (random.below(3) == 0) return Shape::cube();
  return Shape::prism(3 + random.below(random.below(4) == 0 ? 10 : 3), random.below(2) == 0);
}

/// Its colors are near the piece's number, so that obstacles are local, and of many sizes.
Puzzle banded_puzzle(Random& random, std::size_t cubes, const Shape& shape) {
  const std::size_t band = 2 + random.below(cubes);
  const std::size_t colors = cubes + random.below(3);
  std::vector<Color> faces;
  faces.reserve(cubes * shape.face_count());
  for (std::size_t face = 0; face < cubes * shape.face_count(); ++face)
    faces.push_back(
        static_cast<Color>(((face / shape.face_count()) + random.below(band)) % colors));
  return numbered(faces, shape);
}

}  // namespace

TEST_CASE("smallest obstacles and their whole lists agree with brute force, and are certified") {
  Random random(3);
  for (int sample = 0; sample < 2500; ++sample) {
    const Shape shape = any_shape(random);
    const Puzzle puzzle = small_puzzle(random, shape.rotation_count() > 10 ? 5 : 7, shape);
    INFO(text_of(puzzle));
    const CubeSets expected = smallest_obstacles(puzzle, has_tower);
    require_obstacles(puzzle, expected, random);
    if (!expected.empty() && sample % 4 == 0) require_minimal(puzzle, has_tower);
  }
}

TEST_CASE("lists of obstacles agree with solving every set of a larger puzzle") {
  Random random(4);
  for (int sample = 0; sample < 60; ++sample) {
    const Puzzle puzzle = banded_puzzle(random, 8 + random.below(3), any_shape(random));
    INFO(text_of(puzzle));
    if (!solver_stacks(puzzle))
      require_obstacles(puzzle, smallest_obstacles(puzzle, solver_stacks), random);
  }
}

TEST_CASE("threads share out a list of obstacles, and lose and repeat none") {
  // Any four of these have too few colors, and no three have.
  std::vector<Color> faces;
  for (int prism = 0; prism < 18; ++prism) faces.insert(faces.end(), {0, 1, 2});
  const Listing listing = list_and_certify(numbered(faces, Shape::prism(3)), 0, 3);
  CHECK(listing.all.size() == 3060);
  CHECK(std::ranges::adjacent_find(listing.all) == listing.all.end());

  const Puzzle puzzle = generate({.family = Family::uniform, .cubes = 22, .seed = 1});
  const CubeSets alone = list_and_certify(puzzle, 0, 1).all;
  CHECK_FALSE(alone.empty());
  CHECK(list_and_certify(puzzle, 1, 4).all == alone);
}

TEST_CASE("obstacles of large puzzles are found in their part") {
  std::vector<Color> faces = faces_of(generate({.cubes = 1000}));
  for (const Color color : faces_of(instance("classroom-3").puzzle)) faces.push_back(1000 + color);
  const CubeSet last{1000, 1001, 1002, 1003};
  CHECK(find_obstacle(numbered(faces), {.minimal_only = true}).cubes == last);
  const Listing listing = list_and_certify(numbered(faces), 0, 2);
  CHECK(listing.all == CubeSets{last});
  CHECK(listing.certified == last);
}

TEST_CASE("lists agree with brute force where towers leave out many, so that contacts count") {
  Random random(5);
  for (int sample = 0; sample < 60; ++sample) {
    const Shape shape = Shape::prism(3 + random.below(2), random.below(2) == 0);
    const Puzzle puzzle = generate({.family = Family::uniform,
                                    .cubes = 16,
                                    .seed = random.next(),
                                    .shape = shape,
                                    .colors = 8 + random.below(6)});
    INFO(text_of(puzzle));
    require_obstacles(puzzle, smallest_obstacles(puzzle, has_tower), random);
  }
  const Puzzle large =
      generate({.family = Family::uniform, .cubes = 1500, .shape = Shape::prism(3)});
  CHECK_FALSE(list_and_certify(large, 0, 2).certified.empty());
}

TEST_CASE("a small obstacle is found wherever it sits in a large puzzle, and whatever its shape") {
  Random random(6);
  for (int sample = 0; sample < 60;) {
    const Shape shape = any_shape(random);
    const Puzzle small = small_puzzle(random, 5, shape);
    if (has_tower(small)) continue;
    ++sample;
    // Its colors are the large one's, so counting refutes the whole and names nothing. Or they are
    // its own, and other pieces have some of them too.
    constexpr std::size_t others = 3000;
    std::vector<Color> faces =
        faces_of(generate({.cubes = others, .seed = random.next(), .shape = shape}));
    const std::size_t first = sample % 2 == 0 ? others : random.below(others - small.color_count());
    for (std::size_t color = 0; color < small.color_count(); ++color)
      faces[random.below(faces.size())] = static_cast<Color>(first + color);
    for (std::size_t piece = 0; piece < small.cube_count(); ++piece) {
      auto at =
          faces.begin() + static_cast<std::ptrdiff_t>(shape.face_count() * random.below(others));
      for (const Color color : small.faces(piece))
        at = 1 + faces.insert(at, static_cast<Color>(first + color));
    }
    const Puzzle puzzle = numbered(faces, shape);
    INFO(text_of(small));
    Obstacle start;
    obstacle::find_first(puzzle, 0, Budget(), start);
    REQUIRE(start.cubes.size() <= tuning::first_patch);
    require_minimal(puzzle, solver_stacks);
  }
}

TEST_CASE("an obstacle that only a search refutes is found among many cubes") {
  std::vector<Color> faces = faces_of(generate({.family = Family::balanced, .cubes = 3000}));
  for (const Color color : faces_of(instance("formula-30-pi").puzzle)) faces.push_back(100 * color);
  const CubeSet found = require_minimal(numbered(faces), solver_stacks);
  CHECK(found.size() <= tuning::first_patch);
}

TEST_CASE("square prisms from a formula get a smallest obstacle, with a certificate") {
  const Puzzle puzzle = generate({.family = Family::formula,
                                  .cubes = 100,
                                  .constant = "e",
                                  .shape = Shape::prism(4),
                                  .skip_full = true});
  CHECK(list_and_certify(puzzle, 0, 2).certified.size() == 20);
}

TEST_CASE("a minimal obstacle cannot be listed") {
  const Puzzle puzzle = instance("classroom-3").puzzle;
  CHECK_THROWS_AS(
      for_each_obstacle(puzzle, [](const Obstacle&) { return true; }, {.minimal_only = true}),
      InputError);
}

TEST_CASE("a stopped search gives a real obstacle and the true bound that it last reported") {
  const Puzzle puzzle = instance("formula-30-e").puzzle;
  for (const int reports : {1, 3, 6}) {
    std::atomic<bool> cancel = false;
    std::vector<std::string> stages;
    Limits limits{.cancel = &cancel, .threads = 2};
    limits.on_progress = [&](const Progress& progress) {
      if (progress.stage.starts_with("the smallest obstacle has"))
        stages.emplace_back(progress.stage);
      cancel = std::ssize(stages) >= reports;
    };
    const Obstacle best = find_obstacle(puzzle, {}, limits);
    CHECK(best.lower_bound <= 14);
    CHECK_FALSE(solver_stacks(select_cubes(puzzle, best.cubes)));
    CHECK(stages.back() == "the smallest obstacle has " + std::to_string(best.lower_bound) +
                               " to " + std::to_string(best.cubes.size()) + " cubes");
  }
}

TEST_CASE("obstacle lists, writes and certifies") {
  const Shell shell;
  shell.write("p", "prism:3\nx y z\na a a\nu v w\na a b\na c a\n");
  CHECK(shell.must("insanity obstacle p --all | sort") ==
        "obstacle of 2 prisms: 2 4\nobstacle of 2 prisms: 2 5\nobstacle of 2 prisms: 4 5\n");
  CHECK(shell.must("insanity obstacle p --all --json | grep -c '\"smallest\": true'") == "3\n");
  const Outcome two = shell.run("insanity obstacle p --all --limit 2 | wc -l");
  CHECK(two.out == "2\n");
  CHECK_HAS(two.err, "2 smallest obstacles; --limit was reached");

  shell.write("one", "prism:3\nx y z\na a a\nu v w\na b c\n");
  shell.must("insanity obstacle one --write alone --proof proof.gz");
  CHECK_HAS(shell.read("alone"), "\na a a  # prism 2\na b c  # prism 4\n");
  CHECK(shell.run("insanity solve alone").code == 1);
  CHECK(shell.must("insanity check one proof.gz") ==
        "valid: the puzzle has no tower\nits smallest obstacle has 2 prisms: 2 4\n");
  CHECK_HAS(shell.must("insanity check one - --json < proof.gz"), "\"smallest_obstacle\": 2");
  const Outcome other = shell.run("insanity check p proof.gz --json");
  CHECK(other.code == 1);
  CHECK(other.out.find("smallest_obstacle") == std::string::npos);

  shell.must("insanity obstacle one --minimal --proof subset");
  CHECK(shell.must("insanity check one subset") ==
        "valid: the puzzle has no tower\nit has an obstacle of 2 prisms: 2 4\n");
  CHECK(shell.must("insanity check one subset --json") ==
        "{\"valid\": true, \"refuted_subset\": 2}\n");

  const Outcome solved = shell.run(
      "insanity obstacle instances/parker-1967.txt --all --write alone --proof none && ! ls none");
  CHECK(solved.code == 0);
  CHECK(solved.out == "no obstacle: the puzzle has a tower\n");
  CHECK_HAS(shell.read("alone"), "# prism 2");

  for (const std::string misuse :
       {"obstacle p --minimal --all", "obstacle p --limit 2", "obstacle p --each --write f",
        "obstacle p --write f --proof f", "obstacle p --write p", "check one proof.gz --vipr f",
        "check one subset --vipr f"}) {
    CAPTURE(misuse);
    CHECK(shell.run("insanity " + misuse).code == 2);
  }
}

TEST_CASE("a list or a certificate that a limit cuts short ends with exit 3") {
  const Shell shell;
  // Any 13 of these 60 prisms are an obstacle, which makes trillions.
  shell.must("{ echo 'prism:12'; for i in $(seq 60); do echo $(seq 12); done; } > many");
  const Outcome list = shell.run("insanity obstacle many --all --proof proof --time-limit 0.5");
  CHECK(list.code == 3);
  CHECK_HAS(list.err, "there is no certificate");
  CHECK(shell.run("ls proof").code != 0);

  shell.write("old", "kept");
  CHECK(shell.run("insanity obstacle many --all --write old --time-limit 0.5").code == 3);
  CHECK_HAS(shell.read("old"), "# An obstacle; ");
  CHECK(shell.read("old.earlier") == "kept");
}

}  // namespace insanity::tests

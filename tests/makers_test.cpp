#include "insanity/makers.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <regex>
#include <set>

#include "insanity/analysis.hpp"
#include "make/generate/dealing.hpp"
#include "questions/analysis/turns.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// A quarter turn sends four faces round: from, to, opposite from, opposite to.
void turn(std::span<Color> faces, std::size_t from, std::size_t to) {
  std::swap(faces[from], faces[to]);
  std::swap(faces[from], faces[from ^ 1]);
  std::swap(faces[from], faces[to ^ 1]);
}

bool stands(const std::vector<Color>& faces) {
  return !find_fault(numbered(faces), Tower(faces.size() / 6, 0));
}

bool within(std::vector<Color>& faces, std::size_t turns, std::size_t first_cube = 0) {
  if (turns == 0) return stands(faces);
  for (std::size_t cube = first_cube; cube < faces.size() / 6; ++cube) {
    for (const auto& [from, to] : {std::pair(0, 2), {2, 0}, {0, 4}, {4, 0}, {2, 4}, {4, 2}}) {
      std::vector<Color> next = faces;
      turn(std::span(next).subspan(6 * cube), from, to);
      if (within(next, turns - 1, cube)) return true;
    }
  }
  return false;
}

std::size_t position_named(const std::string& name) {
  const auto names = Shape::cube().position_names();
  return std::ranges::find(names, name) - names.begin();
}

/// The least listing of the prisms under any renaming, order and turns, and for the mirror image.
std::vector<std::vector<Color>> least_listing(const Puzzle& prisms) {
  const Shape& shape = prisms.shape();
  std::set<std::vector<std::vector<Color>>> listings;
  std::vector<Color> names(prisms.color_count());
  std::iota(names.begin(), names.end(), 0);
  do {
    for (const bool mirrored : {false, true}) {
      std::vector<std::vector<Color>> listing;
      for (std::size_t prism = 0; prism < prisms.cube_count(); ++prism) {
        std::set<std::vector<Color>> turns;
        for (std::size_t rotation = 0; rotation < shape.rotation_count(); ++rotation) {
          std::vector<Color> sides(shape.side_count());
          for (std::size_t side = 0; side < sides.size(); ++side)
            sides[side] = names[prisms.color_at(prism, static_cast<Rotation>(rotation), side)];
          if (mirrored) std::ranges::reverse(sides);
          turns.insert(sides);
        }
        listing.push_back(*turns.begin());
      }
      std::ranges::sort(listing);
      listings.insert(listing);
    }
  } while (std::ranges::next_permutation(names).found);
  return *listings.begin();
}

}  // namespace

TEST_CASE("printed turns lead to a tower") {
  const Shell shell;
  const std::regex instruction(
      R"(cube (\d+): .* its (\w+) face goes to the (\w+)\n.*\n  to   (.*))");
  for (const std::string name : {"parker-1967", "tick-7", "planted-balanced-50"}) {
    const std::string text = shell.must("insanity moves instances/" + name + ".txt");
    const Puzzle puzzle = instance(name).puzzle;
    std::vector<Color> faces = faces_of(puzzle);
    std::size_t turns = 0;
    for (std::sregex_iterator match(text.begin(), text.end(), instruction);
         match != std::sregex_iterator(); ++match, ++turns) {
      turn(std::span(faces).subspan(6 * (std::stoul((*match)[1]) - 1)), position_named((*match)[2]),
           position_named((*match)[3]));
      const auto color = [&](std::size_t position) {
        return puzzle.color_name(faces[(6 * (std::stoul((*match)[1]) - 1)) + position]);
      };
      CHECK((*match)[4] ==
            color(0) + " in front, " + color(3) + " on the right and " + color(4) + " on top");
    }
    CHECK(stands(faces));
    CHECK(turns == std::stoul(text));
  }
  CHECK_HAS(shell.run("echo a b c d e f | insanity moves - --faces pairs").err, "mirror images");
}

TEST_CASE("no fewer turns would do") {
  Random random(1);
  for (int sample = 0; sample < 150; ++sample) {
    const Puzzle puzzle = small_puzzle(random, 3);
    const Moves moves = fewest_moves(puzzle);
    REQUIRE(moves.fewest == has_tower(puzzle));
    std::vector<Color> faces = faces_of(puzzle);
    for (std::size_t fewer = 0; fewer < moves.turns.size(); ++fewer)
      CHECK_FALSE(within(faces, fewer));
    if (moves.fewest) CHECK(within(faces, moves.turns.size()));
  }
}

TEST_CASE("the fewest turns are those of the nearest of all towers, also in parts") {
  Random random(3);
  const TurnTable table;
  for (int sample = 0; sample < 400; ++sample) {
    // Two small puzzles, of which the second may borrow a color that it can then never show.
    const Puzzle first = small_puzzle(random, 2);
    std::vector<Color> faces = faces_of(first);
    for (const Color color : faces_of(small_puzzle(random, 2)))
      faces.push_back(random.below(8) == 0 ? 0 : color + static_cast<Color>(first.color_count()));
    const Puzzle puzzle = numbered(faces);
    INFO(text_of(puzzle));
    std::size_t fewest = SIZE_MAX;
    any_tower(puzzle, [&](const Tower& tower) {
      std::size_t turns = 0;
      for (const Rotation rotation : tower) turns += table.distances(0)[rotation];
      fewest = std::min(fewest, turns);
      return fewest == 0;
    });
    const Moves moves = fewest_moves(puzzle);
    REQUIRE((moves.fewest ? moves.turns.size() : SIZE_MAX) == fewest);
  }
}

TEST_CASE("many independent parts cost moves and same no more than their sum") {
  const Puzzle part = instance("parker-1967").puzzle;
  std::vector<Color> faces;
  for (Color copy = 0; copy < 500; ++copy) {
    for (const Color color : faces_of(part)) faces.push_back((4 * copy) + color);
  }
  const Moves moves = fewest_moves(numbered(faces));
  CHECK(moves.fewest);
  CHECK(moves.turns.size() == 500 * fewest_moves(part).turns.size());
  for (Color solid = 2000; solid < 12'000; ++solid) faces.resize(faces.size() + 6, solid);
  const Puzzle puzzle = numbered(faces);
  std::ranges::reverse(faces);
  CHECK(compare(puzzle, numbered(faces)).likeness);
  std::swap(faces[0], faces[6]);
  CHECK_FALSE(compare(puzzle, numbered(faces)).likeness);
}

TEST_CASE("the worst position of eight-moves is eight turns away") {
  const auto positions =
      survey_moves(instance("eight-moves").puzzle).value_or(std::vector<std::uint64_t>());
  REQUIRE(positions.size() == 9);
  CHECK(positions.front() == 8);
  CHECK(positions.back() == 2688);
  CHECK(std::reduce(positions.begin(), positions.end()) == 331'776);
}

TEST_CASE("a disguised puzzle is the same, and one with other counts is not") {
  CHECK(compare(instance("parker-1967").puzzle, instance("katzenjammer-1900").puzzle).likeness);
  CHECK_FALSE(compare(instance("parker-1967").puzzle, instance("mutando").puzzle).likeness);
  Random random(2);
  for (int sample = 0; sample < 300; ++sample) {
    const Puzzle puzzle = small_puzzle(random, sample % 2 == 0 ? 4 : 30);
    const std::vector<Color> colors = deck(puzzle.color_count(), 1, random);
    std::vector<Color> faces;
    for (const Color cube : deck(puzzle.cube_count(), 1, random)) {
      for (const Color color : puzzle.faces(cube)) faces.push_back(colors[color]);
      if (random.below(2) == 0) std::swap(faces.back(), faces[faces.size() - 2]);
    }
    CHECK(compare(puzzle, numbered(turned_at_random(faces, Shape::cube(), random))).likeness);
    if (puzzle.cube_count() > 3) continue;
    std::swap(faces.front(), faces.back());
    if (count_arrangements(numbered(faces)) != count_arrangements(puzzle))
      CHECK_FALSE(compare(puzzle, numbered(faces)).likeness);
  }
}

TEST_CASE("prisms are the same exactly when brute force says so") {
  Random random(5);
  std::array<int, 2> verdicts{};
  for (int sample = 0; sample < 600; ++sample) {
    const std::size_t sides = 3 + random.below(sample % 4 < 2 ? 3 : 10);
    const Shape shape = Shape::prism(sides, sample % 2 == 0);
    const std::size_t pieces = 1 + random.below(4);
    const Puzzle puzzle = numbered(draws(2 + random.below(3), pieces * sides, random), shape);
    const std::vector<Color> colors = deck(puzzle.color_count(), 1, random);
    std::vector<Color> faces;
    for (const Color prism : deck(pieces, 1, random)) {
      for (const Color color : puzzle.faces(prism)) faces.push_back(colors[color]);
      if (random.below(2) == 0) std::ranges::reverse(std::span(faces).last(sides));
    }
    if (random.below(2) == 0) std::swap(faces.front(), faces[random.below(faces.size())]);
    const Puzzle other = numbered(turned_at_random(faces, shape, random), shape);
    CAPTURE(text_of(puzzle), text_of(other));
    const bool same = compare(puzzle, other).likeness.has_value();
    REQUIRE(same == (least_listing(puzzle) == least_listing(other)));
    if (same) REQUIRE(count_arrangements(puzzle) == count_arrangements(other));
    ++verdicts[same ? 1 : 0];
  }
  CHECK(std::ranges::min(verdicts) > 100);
}

TEST_CASE("prisms are compared by the command, which tells where each side goes") {
  const Shell shell;
  shell.write("a", "prism:3 no-flip\na b c\na a b\nb b b\n");
  shell.write("b", "prism:3 no-flip\nz y x\nx x y\ny y y\n");
  const auto first =
      nlohmann::json::parse(shell.must("insanity same a b --json")).at("cubes").at(0);
  CHECK(first.at("mirrored") == true);
  CHECK(first.at("faces") == nlohmann::json{"side3", "side2", "side1"});
  CHECK_HAS(shell.must("insanity same a instances/tick-7.txt"), "different: their shapes");
  shell.write("c", "a b c\na b c\n");
  shell.write("d", "a b c\na c b\n");
  CHECK_HAS(shell.must("insanity same c d --shape prism:3"), "same: ");
  CHECK_HAS(shell.must("insanity same c d --shape prism:3 --no-flip"), "different: ");
}

TEST_CASE("the census gives the published figures") {
  const Census census = take_census();
  std::uint64_t sets = 0;
  for (const auto& [towers, entry] : census.by_towers) sets += entry.sets;
  CHECK(census.cube_kinds == 52);
  CHECK(sets == 270'725);
  CHECK(census.by_towers.at(0).sets == 132'647);
  CHECK(census.by_towers.at(1).sets == 5160);
  CHECK(census.unique.size() == 222);
  const Puzzle parker = instance("parker-1967").puzzle;
  CHECK(std::ranges::count_if(census.unique, [&](const Puzzle& other) {
          return compare(parker, other).likeness.has_value();
        }) == 1);
}

TEST_CASE("a set has no two puzzles alike, and tells when there are too few") {
  for (const Shape& shape : {Shape::cube(), Shape::prism(4), Shape::prism(4, false)}) {
    const GenerateOptions kind{.family = Family::uniform, .cubes = 2, .shape = shape};
    std::vector<Puzzle> classes;
    for (std::size_t code = 0; code < std::size_t{1} << (2 * shape.face_count()); ++code) {
      std::vector<Color> faces(2 * shape.face_count());
      for (std::size_t face = 0; face < faces.size(); ++face) faces[face] = (code >> face) & 1;
      const Puzzle puzzle = numbered(faces, shape);
      const auto alike = [&](const Puzzle& one) {
        return compare(one, puzzle).likeness.has_value();
      };
      if (std::ranges::none_of(classes, alike)) classes.push_back(puzzle);
    }
    const std::vector<Puzzle> set = make_puzzles(kind, 12);
    REQUIRE(set.size() == 12);
    for (const Puzzle& one : classes) {
      CHECK(std::ranges::count_if(set, [&](const Puzzle& other) {
              return compare(one, other).likeness.has_value();
            }) <= 1);
    }
    CHECK_THROWS_AS(make_puzzles(kind, classes.size() + 1), InputError);
  }
  const Shell shell;
  CHECK_HAS(shell.run("insanity generate --towers 1 --all-colors --count 223").err, "only 222");
  CHECK_HAS(shell.run("insanity generate --family formula --count 2").err, "only 1 different");
}

TEST_CASE("a worksheet has letters for colors, and its key tells how many towers there are") {
  const Shell shell;
  const std::string one = shell.must("insanity generate --towers 1 | insanity draw worksheet -");
  CHECK_HAS(one, "is the only one");
  CHECK_HAS(one, "R is 1, G is 2, B is 3, Y is 4.");
  CHECK_HAS(shell.must("insanity generate --towers 2 | insanity draw worksheet -"),
            "one of several");
  const Puzzle mixed = named_by_letters(Puzzle::from_names({{"R", "1", "01", "0", "23", "x"}}));
  CHECK(mixed.color_names() == std::vector<std::string>{"R", "R'", "R''", "Z", "R2", "x"});
  CHECK_HAS(shell
                .run("(insanity generate; insanity generate --shape prism:5) | insanity draw "
                     "worksheet - --each")
                .err,
            "(puzzle 2) needs cubes");
}

TEST_CASE("designed puzzles have the towers that were asked for") {
  for (const DesignOptions& options :
       {DesignOptions{.towers = 1, .all_colors = true},
        {.towers = 2},
        {.cubes = 5, .towers = 7},
        {.towers = 0, .all_colors = true, .family = Family::balanced},
        {.cubes = 6, .towers = 3, .all_colors = true}}) {
    const Puzzle puzzle = design(options).value_or(numbered({0, 0, 0, 0, 0, 0}));
    CHECK(puzzle.color_count() == options.cubes);
    CHECK(count_arrangements(puzzle) == 8 * options.towers.value_or(0));
    std::uint64_t looks = 0;
    for_each_look(puzzle, [&](const Tower&) { return ++looks != 0; });
    CHECK(looks == options.towers);
    for (std::size_t cube = 0; options.all_colors && cube < options.cubes; ++cube) {
      CHECK(std::set(puzzle.faces(cube).begin(), puzzle.faces(cube).end()).size() == options.cubes);
    }
    if (options.family == Family::balanced)
      CHECK(puzzle.face_counts() == std::vector<std::size_t>(4, 6));
  }
  CHECK(design({.cubes = 100, .towers = 1}));
  CHECK_FALSE(design({.cubes = 2, .towers = 60}));
  CHECK_HAS(error_of([] { return design({.towers = 2, .family = Family::balanced}); }),
            "at least three towers");
}

TEST_CASE("explain lists the factors, and says what it leaves out") {
  const Shell shell;
  const auto parker =
      nlohmann::json::parse(shell.must("insanity explain instances/parker-1967.txt --json"));
  CHECK(parker.at("factors").size() == 3);
  CHECK(parker.at("factor_pairs").size() == 1);
  CHECK(nlohmann::json::parse(shell.must("insanity explain instances/formula-27-sqrt5.txt --json"))
            .at("factors")
            .size() == 1728);
  CHECK_HAS(shell.must("insanity explain instances/classroom-3.txt"), "all 3 factors share r-y");
  CHECK_HAS(shell.must("insanity explain instances/planted-1000.txt"), "980 cubes left out");
}

TEST_CASE("explain gives its reason once") {
  CHECK_HAS(Shell().must("insanity explain instances/classroom-3.txt"),
            "4. There is no tower: a tower needs two factors that share no pair");
}

}  // namespace insanity::tests

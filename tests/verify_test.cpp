#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>

#include "insanity/formats.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

std::string verdict_of(const Puzzle& puzzle, const std::string& tower,
                       const std::string& faces = "") {
  std::istringstream in(tower);
  return verify_solution(puzzle, in, "tower", faces).value_or("valid");
}

/// Whether the cubes can show the rows of front, back, left and right, by trying every order.
bool can_show(const Puzzle& puzzle, const std::vector<std::vector<Color>>& rows) {
  const auto shows = [&](std::size_t cube, const std::vector<Color>& row) {
    for (Rotation rotation = 0; rotation < 24; ++rotation) {
      std::size_t side = 0;
      while (side < 4 && puzzle.color_at(cube, rotation, side) == row[side]) ++side;
      if (side == 4) return true;
    }
    return false;
  };
  std::vector<std::size_t> cubes(rows.size());
  std::iota(cubes.begin(), cubes.end(), 0);
  for (bool more = true; more; more = std::ranges::next_permutation(cubes).found) {
    if (std::ranges::equal(cubes, rows, shows)) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("a tower of four sides is valid just if the cubes can show it") {
  Random random(22);
  std::size_t valid = 0;
  for (int sample = 0; sample < 300; ++sample) {
    // Each cube has a row of its own, or of another, and hides two faces of some other row.
    const Color count = 2 + random.below(4);
    std::vector<std::vector<Color>> rows(count);
    const std::array shifts{0U, random.below(count), random.below(count), random.below(count)};
    for (Color row = 0; row < count; ++row) {
      for (const Color shift : shifts) rows[row].push_back((row + shift) % count);
    }
    std::vector<Color> faces;
    for (std::size_t cube = 0; cube < count; ++cube) {
      const auto& shown = rows[random.below(3) == 0 ? random.below(count) : cube];
      faces.insert(faces.end(), shown.begin(), shown.end());
      const auto& hidden = rows[random.below(count)];
      faces.insert(faces.end(), hidden.begin(), hidden.begin() + 2);
    }
    std::string text = "front back left right top bottom\n";
    for (std::size_t at = 0; at < faces.size(); ++at)
      text += fmt::format("{}{}", faces[at], at % 6 == 5 ? '\n' : ' ');
    const Puzzle puzzle = parse(text);
    if (puzzle.color_count() < count) continue;
    std::string tower = "left,front,right,back\n";
    for (auto& row : rows) {
      tower += fmt::format("{},{},{},{}\n", row[2], row[0], row[3], row[1]);
      for (Color& color : row)
        color = faces_of(puzzle)[std::ranges::find(faces, color) - faces.begin()];
    }
    INFO(text + tower);
    CHECK((verdict_of(puzzle, tower) == "valid") == can_show(puzzle, rows));
    valid += can_show(puzzle, rows) ? 1 : 0;
  }
  CHECK((valid > 50 && valid < 250));
}

TEST_CASE("verify takes four sides in the order that is told, and refuses foreign colors") {
  const Puzzle puzzle =
      parse("front back left right top bottom\nash elm ash ash ash ash\nelm ash elm elm elm elm\n");
  for (const std::string tower :
       {"cube front back left right\n2 elm ash elm elm\n1 ash elm ash ash\n",
        "Left;Back;Right;Front\nASH;ELM;ASH;ASH\nelm;ash;elm;elm\n",
        R"({"tower": [{"cube": 1, "front": "ash", "back": "elm", "left": "ash", "right": "ash"},
                      {"cube": 2, "front": "elm", "back": "ash", "left": "elm", "right": "elm"}]})"})
    CHECK(verdict_of(puzzle, tower) == "valid");
  CHECK_HAS(verdict_of(puzzle, "ash elm ash ash\nash elm ash ash\n", "pairs"),
            "'ash' repeats on the front side, in rows 1 and 2");
  CHECK_HAS(verdict_of(puzzle, "front back left right\nash elm ash ash\n"), "has 1 row");
  for (const std::string tower :
       {"x y x x\ny x y y\n", "xyxxxx\nyxyyyy\n",
        "cube front back left right top bottom\n1 elm elm elm elm elm elm\n2 elm ash elm elm elm "
        "x\n",
        R"({"tower": [{"cube": 1, "front": "x", "back": "elm", "left": "ash", "right": "ash"}]})"})
    CHECK_HAS(error_of([&] { return verdict_of(puzzle, tower, "pairs"); }),
              "not the puzzle's, which has no 'x'");
}

TEST_CASE("verify never tries another order of the sides") {
  const Puzzle puzzle = parse("front back left right top bottom\na a b b a a\nb b a a b b\n");
  const std::string around = "a b a b\nb a b a\n";
  CHECK(verdict_of(puzzle, around, "ring") == "valid");
  CHECK_HAS(verdict_of(puzzle, around, "pairs"), "no cube is left");
  CHECK_HAS(error_of([&] { return verdict_of(puzzle, around); }),
            "the order of the sides is not told; use --faces pairs");
  CHECK_HAS(error_of([&] { return verdict_of(puzzle, "a a b b a a\nb b a a b b\n"); }),
            "tower: the order of the faces is not told");
}

TEST_CASE("verify takes a tower as a table") {
  const Shell shell;
  shell.must(
      "cp instances/tick-7.txt p; insanity solve p -o table; grep '^ ' table | cut -c 6- > rows");
  CHECK_HAS(shell.must("insanity verify p table"), "valid: ");
  for (const std::string tower : {"cat table", "cat rows", "tac rows | tr -s ' ' ,"})
    CHECK_HAS(shell.must(tower + " | insanity verify p - --faces pairs"), "valid: ");
  // The flags are for the file that needs them, and the puzzle's header does not contradict them.
  shell.must("awk '{ print $1, $4, $2, $3, $5, $6 }' rows | insanity verify p - --faces ring");
  shell.must(
      R"(awk '{ print $5 "\n" $3, $1, $4, $2 "\n" $6 }' rows | insanity verify p - --layout nets)");
  for (const auto& [tower, fault] : std::vector<std::pair<std::string, std::string>>{
           {"grep -v '^ *7 ' table", "cube 7 is missing"},
           {"cat p", "repeats on"},
           {"awk '{ print $2, $1, $3, $4, $5, $6 }' rows", "mirror image"}}) {
    const Outcome outcome = shell.run(tower + " | insanity verify p - --faces pairs");
    CHECK(outcome.code == 1);
    CHECK_HAS(outcome.out, fault);
  }
  shell.write("prisms", "prism:3 no-flip\n1 2 3\n1 2 3\n1 2 3\n");
  shell.must(R"(printf '1 2 3\n2 3 1\n3 1 2\n' | insanity verify prisms -)");
  shell.must("insanity solve prisms | insanity verify prisms -");
  CHECK(shell.run("insanity solve instances/classroom-3.txt | insanity verify p -").code == 2);
}

}  // namespace insanity::tests

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <sstream>

#include "insanity/formats.hpp"
#include "insanity/generate.hpp"
#include "insanity/solve.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

using Vector = std::array<int, 3>;
using Matrix = std::array<Vector, 3>;

int determinant(const Matrix& m) {
  int sum = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    sum += m[0][i] *
           ((m[1][(i + 1) % 3] * m[2][(i + 2) % 3]) - (m[1][(i + 2) % 3] * m[2][(i + 1) % 3]));
  }
  return sum;
}

/// The face at each position after the motion, with x to the right, y up and z toward the viewer.
std::vector<std::size_t> faces_after(const Matrix& motion) {
  constexpr std::array<Vector, 6> normals{
      {{0, 0, 1}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
  std::vector<std::size_t> faces(6);
  for (std::size_t face = 0; face < 6; ++face) {
    Vector moved{};
    for (std::size_t i = 0; i < 9; ++i) moved[i / 3] += motion[i / 3][i % 3] * normals[face][i % 3];
    faces.at(std::ranges::find(normals, moved) - normals.begin()) = face;
  }
  return faces;
}

std::string fault_of_tower(const Puzzle& puzzle, const std::string& rows) {
  std::istringstream json(R"({"tower": [)" + rows + "]}");
  return verify_solution(puzzle, json).value_or("valid");
}

std::string row(int cube, const std::string& letters) {
  std::string text = R"({"cube": )" + std::to_string(cube);
  for (std::size_t position = 0; position < 6; ++position) {
    text += ", \"" + Shape::cube().position_names()[position] + "\": \"" + letters[position] + '"';
  }
  return text + "}";
}

}  // namespace

TEST_CASE("the rotations are the signed permutation matrices of determinant 1") {
  std::set<std::vector<std::size_t>> expected;
  Vector axes{0, 1, 2};
  do {
    for (unsigned signs = 0; signs < 8; ++signs) {
      Matrix motion{};
      for (std::size_t i = 0; i < 3; ++i) motion[i][axes[i]] = ((signs >> i) & 1) != 0 ? -1 : 1;
      if (determinant(motion) == 1) expected.insert(faces_after(motion));
    }
  } while (std::ranges::next_permutation(axes).found);

  std::set<std::vector<std::size_t>> actual;
  for (Rotation rotation = 0; rotation < 24; ++rotation) {
    std::vector<std::size_t> faces(6);
    for (std::size_t position = 0; position < 6; ++position)
      faces[position] = Shape::cube().face_at(rotation, position);
    if (rotation == 0) CHECK(std::ranges::is_sorted(faces));
    actual.insert(faces);
  }
  CHECK(Shape::cube().rotation_count() == 24);
  CHECK(actual == expected);
}

TEST_CASE("the verifier accepts exactly the towers") {
  Random random(1);
  for (int sample = 0; sample < 30; ++sample) {
    const Puzzle puzzle = small_puzzle(random, 2);
    std::uint64_t accepted = 0;
    for (unsigned code = 0; code < (puzzle.cube_count() == 1 ? 24U : 576U); ++code) {
      Tower tower{static_cast<Rotation>(code % 24), static_cast<Rotation>(code / 24)};
      tower.resize(puzzle.cube_count());
      accepted += find_fault(puzzle, tower) ? 0 : 1;
    }
    CHECK(accepted == count_arrangements(puzzle));
  }
}

TEST_CASE("a stored tower is rejected for each kind of fault") {
  const Puzzle puzzle = parse("a b c d e f\nb a d c e f\n");
  CHECK(fault_of_tower(puzzle, row(2, "badcef") + "," + row(1, "abcdef")) == "valid");
  CHECK_HAS(fault_of_tower(puzzle, row(1, "abcdfe") + "," + row(2, "badcef")), "mirror image");
  CHECK_HAS(fault_of_tower(puzzle, row(1, "abcdef") + "," + row(2, "abcdef")),
            "'a' repeats on the front");
  CHECK_HAS(fault_of_tower(puzzle, row(1, "abcdef")), "cube 2 is missing");
  CHECK_HAS(fault_of_tower(puzzle, row(1, "abcdef") + "," + row(1, "badcef")), "twice");
  CHECK_HAS(fault_of_tower(puzzle, row(1, "acbdef") + "," + row(2, "badcef")), "not a rotation");
  CHECK_HAS(fault_of_tower(puzzle, row(1, "abcdef") + "," + row(3, "badcef")), "no cube 3");
  CHECK_HAS(error_of([&] { return fault_of_tower(puzzle, R"({"cube": 1})"); }), "needs a string");
  CHECK_HAS(find_fault(puzzle, {0, 24}).value_or(""), "does not exist");
}

TEST_CASE("a false tower is never written") {
  std::ostringstream out;
  const Result lie{.status = Status::solved, .tower = {0, 0}};
  const Puzzle puzzle = parse("a b c d e f\na b c d e f\n");
  CHECK_HAS(error_of<CheckError>([&] { write_result(out, puzzle, lie); }), "repeats");
  CHECK(out.str().empty());
}

TEST_CASE("each family has its character") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    for (const Family family : {Family::balanced, Family::planted_balanced}) {
      CHECK(generate({.family = family, .cubes = 9, .seed = seed}).face_counts() ==
            std::vector<std::size_t>(9, 6));
    }
    for (const Family family : {Family::planted, Family::planted_balanced}) {
      const Puzzle puzzle = generate({.family = family, .cubes = 7, .seed = seed});
      CHECK(puzzle.color_count() == 7);
      CHECK(has_tower(puzzle));
      CHECK(find_fault(puzzle, Tower(7, 0)));
    }
  }
}

TEST_CASE("seeds and constants give the stored puzzles") {
  CHECK(text_of(generate({.family = Family::balanced, .cubes = 60})) ==
        text_of(instance("balanced-60").puzzle));
  CHECK(text_of(generate({.cubes = 1000})) == text_of(instance("planted-1000").puzzle));
  for (const std::string constant : {"pi", "e", "sqrt3"}) {
    CHECK(text_of(generate({.family = Family::formula, .cubes = 30, .constant = constant})) ==
          text_of(instance("formula-30-" + constant).puzzle));
  }
}

TEST_CASE("formula is exact where a double is not") {
  const auto name_of_face = [](const std::string& constant, std::size_t face) {
    const Puzzle puzzle = generate({.family = Family::formula, .cubes = 50, .constant = constant});
    return puzzle.color_name(faces_of(puzzle)[face - 1]);
  };
  CHECK(name_of_face("0.29", 100) == "30");
  CHECK(name_of_face("0.99999999999999999999999", 1) == "1");
  // The root of 10^40 - 1 is a hair under 10^20.
  CHECK(name_of_face("sqrt" + std::string(40, '9'), 7) == "50");
  CHECK_HAS(error_of([&] { return name_of_face("tau", 1); }), "'tau' is not pi");
}

TEST_CASE("coursework formulas skip full colors, and products are exact") {
  const auto formula = [](const std::string& constant, std::size_t cubes, bool skip_full = false) {
    return text_of(generate({.family = Family::formula,
                             .cubes = cubes,
                             .constant = constant,
                             .shape = Shape::prism(3),
                             .skip_full = skip_full}));
  };
  CHECK(formula("e", 5, true) == "prism:3\n3 1 4\n1 4 2\n5 2 5\n3 5 3\n1 4 2\n");
  CHECK(formula("17e", 65, true).starts_with("prism:3\n47 28 9\n"));
  CHECK(formula("17*pi^6", 100).starts_with("prism:3\n44 88 31\n"));
  // These are rational, so bounds on them would never agree.
  for (const auto& [product, value] :
       std::vector<std::pair<std::string, std::string>>{{"sqrt2*sqrt8", "4"},
                                                        {"3sqrt(2)^2", "6"},
                                                        {"pi^2/pi/pi", "1"},
                                                        {"5 * 2^-1", "2.5"},
                                                        {"1/3*3", "1"},
                                                        {"sqrt(e)^2/e", "1"},
                                                        {"sqrt(4pi)/pi^0.5", "2"},
                                                        {"cbrt(2/27)*4^(1/3)", "2/3"},
                                                        {"sqrt sqrt(81/16)", "1.5"},
                                                        {"1/(2e)^-1/e", "2"},
                                                        {"4^1/2 * 4^(-1/2)", "1"}}) {
    CHECK(formula(product, 7) == formula(value, 7));
  }
  // Rough bounds on this are both multiples of 4.
  CHECK(formula("pi^200", 4) != formula("4", 4));
  for (const std::string bad :
       {"1e5", "1/2pi", "1/2(pi)", "pi^e", "2^0.001", "2^(1/0)", "1/0", "1/(1/0)", "pi*", "-1",
        "pi+1", "2^99999", "(2^999)^999", "sqrt", "sqrt()", "sqrt(e", "e)",
        "((((((((((((((((((((e))))))))))))))))))))"})
    CHECK_HAS(error_of([&] { return formula(bad, 4); }), "--constant");
  CHECK_HAS(error_of([&] { return formula("2", 4, true); }), "color 2 is still on too few faces");
}

TEST_CASE("roots of products give the colors of floating point, where that is precise enough") {
  const std::vector<std::pair<std::string, double>> bases{
      {"pi", std::numbers::pi}, {"e", std::numbers::e}, {"7", 7}, {"1.25", 1.25}};
  Random random(6);
  for (int sample = 0; sample < 300; ++sample) {
    auto [text, value] = bases[random.below(2)];
    for (int nesting = 0; nesting < 3; ++nesting) {
      const auto& [name, base] = bases[random.below(bases.size())];
      const std::vector<std::pair<std::string, double>> wider{
          {"sqrt(" + text + ")", std::sqrt(value)},
          {fmt::format("cbrt({}*{})", name, text), std::cbrt(base * value)},
          {fmt::format("{}/({})", name, text), base / value},
          {"(" + text + ")^(-3/2)", std::pow(value, -1.5)}};
      std::tie(text, value) = wider[random.below(wider.size())];
    }
    CAPTURE(text);
    const Puzzle puzzle = generate({.family = Family::formula, .cubes = 10, .constant = text});
    for (double multiple = 0; const Color color : faces_of(puzzle)) {
      multiple += value;
      if (std::abs(multiple - std::round(multiple)) < 1e-6) continue;
      REQUIRE(puzzle.color_name(color) == std::to_string(1 + (std::lround(multiple - 0.5) % 10)));
    }
  }
}

TEST_CASE("a family draws on as many colors as it is given") {
  CHECK(text_of(generate({.cubes = 30, .colors = 30})) == text_of(generate({.cubes = 30})));
  CHECK(generate({.family = Family::uniform, .cubes = 100, .colors = 7}).color_count() == 7);
  const Puzzle spare = generate({.cubes = 5, .colors = 8});
  CHECK(spare.color_count() > 5);
  CHECK(has_tower(spare));
  CHECK_HAS(error_of([] { return generate({.cubes = 5, .colors = 4}); }),
            "4 is not a whole number from 5 to");
  CHECK_HAS(error_of([] { return generate({.family = Family::balanced, .colors = 9}); }),
            "planted, uniform and band");
}

}  // namespace insanity::tests

#include <map>
#include <regex>
#include <set>

#include "insanity/generate.hpp"
#include "insanity/pictures.hpp"
#include "render/svg.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

using Captures = std::vector<std::string>;

/// The groups of each match.
std::vector<Captures> matches_in(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  std::vector<Captures> all;
  for (std::sregex_iterator match(text.begin(), text.end(), expression);
       match != std::sregex_iterator(); ++match)
    all.emplace_back(match->begin() + 1, match->end());
  return all;
}

}  // namespace

TEST_CASE("nets fold into the cube as written, four to a page") {
  const Shell shell;
  const std::string svg =
      shell.must("echo F K L R T B | insanity draw nets - --faces pairs --paper letter");
  CHECK_HAS(svg, R"(width="215.9mm")");
  CHECK_HAS(svg, R"(width="25.40" height="25.40")");
  const auto place = [&](const std::string& name) {
    const Captures at =
        matches_in(svg, R"re(x="([\d.]+)" y="([\d.]+)"[^<]*>)re" + name + "<").at(0);
    return Point{std::stod(at[0]), std::stod(at[1])};
  };
  const auto cell = [&](const std::string& name) {
    const Point offset = (place(name) - place("F")) * (1 / 25.4);
    return std::pair(std::lround(offset.x), std::lround(offset.y));
  };
  CHECK(cell("L") == std::pair(-1L, 0L));
  CHECK(cell("R") == std::pair(1L, 0L));
  CHECK(cell("T") == std::pair(0L, -1L));
  CHECK(cell("B") == std::pair(0L, 1L));
  CHECK(cell("K") == std::pair(0L, 2L));
  CHECK(cell("front of cube 1") == cell("F"));
  CHECK(cell("top of cube 1") == cell("T"));
  for (const std::string paper : {"a4", "letter"}) {
    CHECK(shell.must("insanity draw nets instances/tick-7.txt -o n.svg --paper " + paper +
                     "; ls n*") == "n-2.svg\nn.svg\n");
    CHECK_HAS(shell.read("n.svg"), "front of cube 4");
  }
}

TEST_CASE("a color has one place in all three panels of the graph") {
  for (const std::size_t cubes : {4, 30}) {
    const Puzzle puzzle = generate({.cubes = cubes});
    const std::string svg = draw_graph(puzzle, solve(puzzle));
    const double panel = std::stod(matches_in(svg, R"re(<svg [^>]*?width="([\d.]+)")re")[0][0]) / 3;
    const auto circles =
        matches_in(svg, R"re(<circle cx="([\d.]+)" cy="([\d.]+)" r="[\d.]+" fill="(.{7}))re");
    // Nothing but a color is a circle.
    REQUIRE(circles.size() == 3 * cubes);
    for (std::size_t index = cubes; index < circles.size(); ++index) {
      const Captures& before = circles[index - cubes];
      CHECK(std::abs(std::stod(circles[index][0]) - std::stod(before[0]) - panel) < 0.02);
      CHECK(circles[index][1] == before[1]);
      CHECK(circles[index][2] == before[2]);
    }
    CHECK(matches_in(svg, "(stroke-dasharray)").size() == 2 * cubes);
  }
}

TEST_CASE("a picture without the answer has no trace of it") {
  const Shell shell;
  const auto draw = [&](const std::string& what) {
    return shell.must("insanity draw " + what + " instances/parker-1967.txt");
  };
  const std::map<std::string, std::string> traces{{"graph", "stroke-dasharray"},
                                                  {"graph --dot", "front to back"},
                                                  {"page", R"("towers": )"},
                                                  {"worksheet", "Answer key"}};
  for (const auto& [picture, trace] : traces) {
    CHECK_HAS(draw(picture), trace);
    CHECK(draw(picture + " --no-answer").find(trace) == std::string::npos);
  }
  CHECK_HAS(shell.run("insanity draw tower --no-answer instances/mutando.txt").err, "--no-answer");
  CHECK_HAS(shell.run("insanity draw worksheet instances/balanced-60.txt").err, "at most 30 cubes");
  CHECK_HAS(shell.run("insanity draw page instances/planted-1000.txt").err, "up to 200 cubes");
}

TEST_CASE("a name has the same plain paint however the cubes are listed") {
  const auto paint_of = [](const Puzzle& puzzle, const std::string& name) {
    Color color = 0;
    while (puzzle.color_name(color) != name) ++color;
    return paints_for(puzzle)[color];
  };
  const Puzzle named = Puzzle::from_names({{"red", "green", "blue", "yellow", "x", "z"}});
  const Puzzle reversed = Puzzle::from_names({{"z", "x", "yellow", "blue", "green", "red"}});
  CHECK(paint_of(named, "x") == paint_of(reversed, "x"));
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    CHECK(paint_of(generate({.seed = seed}), "1") == paint_of(named, "red"));
    CHECK(paint_of(generate({.seed = seed}), "4") == paint_of(named, "yellow"));
  }
  const Puzzle mixed = Puzzle::from_names({{"1", "red", "2", "G", "3", "03"}});
  std::set<std::uint32_t> paints;
  for (const Paint paint : paints_for(mixed)) paints.insert(paint.rgb);
  CHECK(paints.size() == 6);
}

}  // namespace insanity::tests

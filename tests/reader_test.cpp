#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "insanity/formats.hpp"
#include "support/names.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

using Strings = std::vector<std::string>;
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string headed(const std::string& rows) {
  return "front back left right top bottom\n" + rows;
}

std::vector<ReadResult> puzzles_in(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream in(text);
  return read_puzzles(in, options);
}

std::string refusal_of(const std::string& text, const ReadOptions& options = {}) {
  return error_of([&] { return puzzles_in(text, options); });
}

/// Over a megabyte of rows, in which {0} is the row's number and {1} to {6} are its colors.
/// Row `odd`, from 1, is `other` instead.
std::string many_rows(const std::string& row, std::size_t odd = 0, const std::string& other = "") {
  constexpr std::size_t count = 30'000;
  std::string text;
  for (std::size_t at = 1; at <= count; ++at) {
    const auto color = [&](std::size_t step) { return fmt::format("c{}", (at + step) % count); };
    text += at == odd ? other
                      : fmt::format(fmt::runtime(row), at, color(0), color(1), color(2), color(3),
                                    color(4), color(5));
  }
  return text;
}

}  // namespace

// A text of the corpus may come to need an option, or be refused, but its reading never changes.
TEST_CASE("the golden corpus is read as it always was, or is refused") {
  const auto corpus =
      nlohmann::json::parse(std::ifstream(INSANITY_SOURCE_FOLDER "/tests/golden/readings.json"));
  REQUIRE(!corpus.empty());
  for (const auto& group : corpus) {
    for (const auto& entry : group.at("texts")) {
      const std::string text = entry.at("text");
      INFO(group.value("about", "") + ":\n" + text);
      ReadOptions options{
          .faces = entry.value("faces", ""),
          .layout = parse_name<FileLayout>(entry.value("layout", "rows"), "layout")};
      if (entry.contains("shape")) options.shape = parse_shape(entry.value("shape", ""));
      if (entry.contains("refused")) {
        CHECK_HAS(refusal_of(text, options), entry.value("refused", ""));
        continue;
      }
      Strings readings;
      for (const ReadResult& read : puzzles_in(text, options))
        readings.push_back(text_of(read.puzzle));
      CHECK(readings == group.at("reads").get<Strings>());
      if (entry.size() > 1 && !entry.contains("shape")) CHECK_HAS(refusal_of(text), "input:");
    }
  }
}

TEST_CASE("cubes in no told order are refused, with their opposite faces in each order") {
  const Shell shell;
  shell.write("p", "Mine\nR,R,W,G,R,B\nB,R,G,B,W,G\nR,W,B,G,G,G\nW,G,G,R,B,B\n");
  const Outcome untold = shell.run("insanity solve p");
  CHECK((untold.code == 2 && untold.out.empty()));
  for (const std::string choice : {"--faces pairs  R/R  W/G  R/B", "--faces ring   R/W  G/R  R/B",
                                   "--faces cap    R/G  R/W  R/B", "--faces cross  W/B  R/G  R/R"})
    CHECK_HAS(untold.err, choice);
  CHECK(shell.run("insanity solve p --faces cap").code == 0);
  CHECK(shell.run("insanity solve p --faces pairs").code == 1);
  CHECK(shell.run("insanity solve p --shape cube").code == 2);
  shell.must("insanity show p --faces cap > q; insanity same p q --faces cap");
  for (const std::string text :
       {"# order: top bottom front back left right\na b c d e f\n", "[[1, 2, 3, 4, 5, 6]]",
        "Face 1,Face 2,Face 3,Face 4,Face 5,Face 6\na,b,c,d,e,f\n",
        R"([{"cubes": ["abcdef"], "faces": "ring"}, {"cubes": ["abcdef"]}])"})
    CHECK_HAS(refusal_of(text), "the order of the faces is not told");
  CHECK_HAS(refusal_of(headed("a b c d e f\n"), {.faces = "ring"}), "but --faces says");
}

TEST_CASE("names that differ stay two colors, and spellings of a word are one") {
  const std::string head = "front,back,left,right,top,bottom\n";
  for (const auto& [text, row] : Cases{
           {head + "R,R',R'',R*,'R',**R**\n", "R R' R'' R* R R\n"},
           {head + "\"a/b\",\"the \"\"x\"\"\",\"c, d\",e f,g,g\n", "a/b the_\"x\" c,_d e_f g g\n"},
           {head + "Red,RED,red., red ,light\u00a0blue,Light  Blue\n",
            "Red Red Red Red light_blue light_blue\n"},
           {head + "ros\u00e9,rose\u0301,#00F,#00f,R\u2019,R'\n",
            "ros\u00e9 ros\u00e9 00F 00F R' R'\n"},
           {"front,back,left,right,top,bottom,kg\nred.,red,red,red,red,red,1\n,,,,,,0\n",
            "red red red red red red\n"},
           {headed("r, y, b, b, g, r\n"), "r y b b g r\n"},
           {headed("Red RED a A 1 1.0\n"), "Red RED a A 1 1.0\n"},
           {"Title\n" + headed("Red RED a A 1 1.0\n"), "Red RED a A 1 1.0\n"}})
    CHECK(text_of(puzzles_in(text)[0].puzzle) == headed(row));
}

TEST_CASE("whatever the program writes is read back") {
  const Strings odd{"front",   "back", "left", "right", "top",  "bottom", "a,",
                    "a",       "b;",   "1.",   "(x)",   "null", "total",  "//",
                    "prism:3", "\"",   "Cube", "U",     "x=y",  "-"};
  Random random(31);
  for (int sample = 0; sample < 3000; ++sample) {
    std::vector<Strings> cubes(1 + random.below(3));
    const std::size_t first = random.below(odd.size());
    const std::size_t count = 1 + random.below(8);
    for (Strings& cube : cubes) {
      const bool in_turn = random.below(4) == 0;
      for (std::size_t face = 0; face < 6; ++face)
        cube.push_back(odd[in_turn ? face : (first + random.below(count)) % odd.size()]);
    }
    const Puzzle puzzle = Puzzle::from_names(cubes);
    INFO(text_of(puzzle));
    REQUIRE(parse(text_of(puzzle)) == puzzle);
  }
  // Earlier releases marked fewer rows, or none.
  for (const std::string rows :
       {"front back left right top bottom\n", "a A a, (b) 1. top\nb b a, a a a\n",
        "top top a a front a\ntop bottom front back left right\nfront back left right top "
        "bottom\n"})
    CHECK(parse(headed(rows)).cube_count() ==
          static_cast<std::size_t>(std::ranges::count(rows, '\n')));
}

TEST_CASE("what could be misread is refused, with its line and its cause") {
  const std::string rest = "G G R B B B\nB R R G R G\n";
  const std::string head = "front,back,left,right,top,bottom";
  for (const auto& [text, cause] : Cases{
           {"R G B B G\n" + rest, ":1: a cube has 6 colors, but this row has 5"},
           {"1,a,b,a,b,b\n2,c,a,a,b,b,b\n", ":1: a cube has 6 colors, but this row has 5"},
           {"4\nR G B B G R\n" + rest, ":1: the count says 4, not 3"},
           {"My first puzzle for next week\nR G B B G R\n" + rest, ":1: this may be a title"},
           {"1 R G B B G\n2 G G R B B\n3 B R R G R\n", ":1: the first column may hold labels"},
           {"1 R,G,B,B,G,R\n2 G,G,R,B,B,B\n", ":1: the first column may hold labels"},
           {"0,1,2,3,4,5\n0,1,2,3,4,5\n", ":1: this may be a header"},
           {"1 2 3 4 5 6\n1 2 2 1 1 2\n2 1 1 1 2 2\n", ":1: this may be a header"},
           {"[[1 2 2 1 1 2]\n ...\n [2 1 1 1 2 2]]\n", ":2: a cube has 6 colors"},
           {"RGBBGR,GGRBBB,BRRGRG,RRRGGG,GGGBBB,RGBRGB\n", "each word may be several colors"},
           {"top 1 2 3 4 5\nfront 1 2 3 4 5\n", ":1: faces are named"},
           {"front back left right top botom\n" + rest,
            ":1: faces are named here, but 'bottom' is missing"},
           {"Cube,front,lft,right,top,bottom,back\n",
            ":1: faces are named here, but 'left' is missing"},
           {"R G B B G R\n" + headed(rest), ":1: this looks like a piece, but is above the header"},
           {headed(headed(rest)), ":2: this may be a title"},
           {headed("r y, b b, g r\ng b, r r, g y\n"), ":2: the signs here may be punctuation"},
           {headed(rest + "\n").append(rest), ":5: another puzzle may start here"},
           {headed(rest) + headed(""), ":4: the file ends where a piece should follow"},
           {head + "\nR,r,R,R,R,R\n", ":2: 'r' may be a misspelling of 'R'"},
           {head + "\na,a,a,a,a,a\na,b,a,b,a,\n", ":3: a blank is no color"},
           {head + "\na,a,a,a,NaN,a\n", ":2: 'NaN' is no color"},
           {head + "\n(a,a,a,a,a,a)\n", ":2: '(a' has a stray bracket"},
           {head + "\n#N/A,a,a,a,a,a\n", ":2: this may be a row or a comment"},
           {head + "\na,\"a,a,a,a,a\n", ":2: a quote is not closed"},
           {head + ",note\na,a,a,a,a,worn\n", ":2: this row may lack a cell"},
           {head + ",kg\n1,2,1,2,1,1,2\n1,2,1,2,1,2\n", ":3: this row lacks a cell"},
           {head + ",note,\na,a,a,a,a,worn,\n", ":2: this row lacks a cell"},
           {head + ",copies\na,a,a,a,a,a,2\n", ":1: 'copies' could change the puzzle"},
           {"id," + head + "\n1,1,1,1,1,1,1\nTotal,1,1,1,1,1,1\n",
            ":3: this may be a piece or a summary"},
           {"#add one more cube to this\n" + rest, ":1: this may be a row or a comment"},
           {"10 21 32\n32 10 21\n21 32 10\n", "--shape prism:3"},
           {"cubes = [\n[1, 1, 1, 1, 1, 1],\n]\n", ":3: program source is not read"},
           {"a b c d e " + std::string(257, 'x'), "longer than 256 bytes"},
           {"a b c d e f\x1b\n", "control code"},
           {"[[1,2,1,2,1,2],\n[1,2,1,2,1]]", ":2: a cube has 6 colors, but this row has 5"},
           {"[[1,2,1,2,1,2],\n[1,2,1,2,1,2]", ":2: the JSON is not whole"},
           {"[[1,2,1,2,1,2],\n[1,2,1,2,1,2],]\n", ":2: this is not JSON"},
           {std::string(40, '['), "32 deep"},
           {"[[1, 1, 1, 1, 1, null]]", "a blank is no color"},
           {R"([{"front": 1, "back": 1, "left": 1, "right": 1, "top": 1}])", "'bottom' is missing"},
           {R"({"n": 3, "cubes": [[1, 1, 1, 1, 1, 1]]})", "the count says 3"},
           {R"({"order": "spiral", "cubes": [[1, 1, 1, 1, 1, 1]]})", "'spiral' is not pairs"},
           {R"({"no_flip": true, "cubes": [[1, 1, 1, 1, 1, 1]]})", "'no_flip' could change"},
           {R"([{"faces": "abcdef", "quantity": 2}])", "'quantity' could change"},
           {R"({"sides": 3, "cubes": [[1, 1, 1, 1, 1, 1]]})", "'sides' does not fit"},
           {R"({"name": "none"})", "no list of cubes"},
           {"# nothing\n", "no cubes"},
           {"", "no cubes"}}) {
    INFO(text.substr(0, 200));
    CHECK_HAS(refusal_of(text, {.faces = "pairs", .shared = true}), cause);
  }
  const ReadOptions lines{.faces = "pairs", .layout = FileLayout::lines};
  CHECK_HAS(refusal_of("RG\nBB\nGR\nGG\nRB\nBR\n", lines), "each word may be several colors");
  CHECK_HAS(refusal_of("[[1, 1, 1, 1, 1, 1]]", lines), "JSON takes no --layout");
}

TEST_CASE("more colors than pieces, or fewer, draw a warning") {
  CHECK(puzzles_in(headed("a a a a a a\n"))[0].warnings.empty());
  CHECK_HAS(puzzles_in(headed("red red red red red rde\n"))[0].warnings.at(0).cause,
            "rarest colors are 'rde' (1 face)");
  CHECK_HAS(puzzles_in("U,D,F,B,L,R\n1,1,1,1,1,1\n1,1,1,1,1,1\n")[0].warnings.at(0).cause,
            "2 cubes in 1 color, too few for a tower");
}

TEST_CASE("puzzles keep the names that their file gives them") {
  const std::string rows = "a b a b a a\nb a b a b b\n";
  const std::string cells = "a,b,a,b,a,a\nb,a,b,a,b,b\n";
  const std::string list = R"(["ababaa", "bababb"])";
  const std::string head = "front back left right top bottom\n";
  const ReadOptions pairs{.faces = "pairs", .shared = true};
  const auto with = [&](const std::string& form) {
    return fmt::format(fmt::runtime(form), rows, cells, list, head);
  };
  for (const auto& [form, names] : std::vector<std::pair<std::string, Strings>>{
           {"puzzle,U,D,F,B,L,R\n7,1,1,1,1,1,1\n3,1,2,1,1,2,1\n,1,1,1,2,2,1\n", {"7", "3"}},
           {R"([{{"name": "x y", "id": 4, "cubes": {2}}}, {{"cubes": {2}}}])", {"x y", ""}},
           {R"({{"name": "all", "puzzles": [{{"cubes": {2}}}, {{"id": 9, "cubes": {2}}}]}})",
            {"", "9"}},
           {R"({{"easy": {2}, "hard": {{"cubes": {2}}}}})", {"easy", "hard"}},
           {R"({{"easy": {{"rows": {2}}}, "x": {{"name": "hard", "rows": {2}}}}})",
            {"easy", "hard"}},
           {"Bob's first (1967)\n2\n{0}The other\n2\n{0}", {"Bob's first (1967)", "The other"}},
           {"Easy,,,,,\n{1}Hard,,,,,\n{1}", {"Easy", "Hard"}},
           {"Puzzle 7:\n{0}Puzzle 3:\n{0}", {"Puzzle 7", "Puzzle 3"}},
           {"# Set 7: easy\n{3}{0}{3}# Set 3\n{0}", {"Set 7: easy", "Set 3"}},
           {"{3}{0}{3}{0}", {"", ""}}}) {
    INFO(with(form));
    Strings found;
    for (const ReadResult& read : puzzles_in(with(form), pairs)) found.push_back(read.name);
    CHECK(found == names);
  }
  for (const std::string form :
       {R"({{"easy": {2}, "hard": [[1, 1, 1, 1, 1, 1], [1, 1]]}})", "easy\n{0}hard\n{0}a b a\n",
        "easy\n{0}hard\n3\n{0}", "set,U,D,F,B,L,R\neasy,1,1,1,1,1,1\nhard,1,1,1,1,1,\n"})
    CHECK_HAS(refusal_of(with(form), pairs), "(in the puzzle 'hard')");
}

TEST_CASE("results, warnings and errors of --each carry the puzzle's name") {
  const Shell shell;
  shell.write("p", "puzzle,U,D,F,B,L,R\n7,1,1,1,1,1,1\n3,1,2,1,1,2,1\n");
  for (const std::string command : {"solve", "count", "obstacle", "tallest", "repaint"}) {
    const Outcome outcome = shell.run("insanity " + command + " p --each --json");
    CHECK_HAS(outcome.out, R"({"puzzle": 1, "name": "7", )");
    CHECK_HAS(outcome.err, "(first in puzzle 2, '3')");
  }
  CHECK_HAS(shell.must("insanity count p --each"), "\npuzzle 2: 3\n");
  shell.write("q", R"({"name": "odd", "shape": "prism:3", "prisms": [[1, 2, 2], [2, 1, 1]]})");
  CHECK_HAS(shell.run("insanity solve q --each --engine graph").err, "(in the puzzle 'odd')");
}

TEST_CASE("with --each, every puzzle is answered on a line of its own") {
  const Shell shell;
  shell.must("cat instances/{parker-1967,classroom-3,prisms-31-1}.txt > three");
  CHECK(shell.must(R"(insanity solve three --each --json | cut -d , -f 1-2)") ==
        "{\"puzzle\": 1, \"status\": \"solved\"\n{\"puzzle\": 2, \"status\": "
        "\"unsolvable\"\n{\"puzzle\": 3, \"status\": \"unsolvable\"\n");
  CHECK_HAS(shell.must("insanity count three --each --json"),
            R"({"puzzle": 2, "arrangements": "0")");
  CHECK_HAS(shell.must("insanity obstacle three --each"), "\n\npuzzle 2\nobstacle of ");
  const Outcome merged = shell.run("insanity solve three");
  CHECK(merged.code == 2);
  CHECK_HAS(merged.err, "the file holds 3 puzzles, the second from line 15; use --each");
  const Outcome late = shell.run(
      "insanity generate --family balanced --cubes 150 | cat - instances/tick-7.txt | insanity "
      "solve - --each --json --time-limit 0.5");
  CHECK(late.code == 3);
  CHECK_HAS(late.out, R"({"puzzle": 2, "status": "solved")");
}

TEST_CASE("a large file is refused at its broken line") {
  const std::string blanks = "{1} {2} {3} {4} {5} {6}\n";
  const std::string commas = "{1},{2},{3},{4},{5},{6}\n";
  const std::string json = R"(["{1}","{2}","{3}","{4}","{5}","{6}"])";
  for (const std::size_t odd : {3, 30'000}) {
    const auto line = [&](std::size_t above) { return fmt::format("input:{}: ", odd + above); };
    CHECK_HAS(refusal_of(headed(many_rows(blanks, odd, "c1 c2 c\n"))), line(1) + "a cube has 6");
    CHECK_HAS(refusal_of(many_rows(commas, odd, "c1,c2,c\n")), line(0) + "a cube has 6");
    CHECK_HAS(refusal_of(many_rows(json + "\n", odd, "[1, 2]\n")), line(0) + "a cube has 6");
  }
  CHECK_HAS(refusal_of(many_rows(json + "\n") + "[1,"), "input:30001: the JSON is not whole");
  CHECK(parse(many_rows(commas)) == parse(headed(many_rows(blanks))));
}

TEST_CASE("text is UTF-8, perhaps compressed") {
  const Shell shell;
  const std::string text = headed("R R R R R R\ngr\u00fcn R R R R R\n");
  shell.write("p", text);
  for (const std::string filter :
       {"gzip", "xz", "bzip2", "zstd", R"(sed '1s/^/\xef\xbb\xbf/')", "tr '\\n' '\\r'"}) {
    CAPTURE(filter);
    CHECK(shell.must(filter + " < p | insanity show -") == text);
  }
  for (const auto& [encoding, line] :
       Cases{{"UTF-16", "1"}, {"UTF-16LE", "1"}, {"UTF-32", "1"}, {"WINDOWS-1252", "3"}}) {
    const Outcome outcome = shell.run("iconv -f UTF-8 -t " + encoding + " < p | insanity show -");
    CHECK_HAS(outcome.err, ":" + line + ": this is not UTF-8");
    CHECK_HAS(outcome.err, "iconv -f ENCODING -t UTF-8");
  }
  for (const std::string packer : {"gzip", "xz", "bzip2", "zstd"}) {
    CAPTURE(packer);
    CHECK_HAS(shell.run(packer + " < p | head -c -3 | insanity show -").err, "cut short");
    CHECK(shell.must(fmt::format("(head -n 1 p | {0}; tail -n 2 p | {0}) | insanity show -",
                                 packer)) == text);
  }
  // The stream is sound, and only its checksum tells that it is another text's.
  CHECK_HAS(
      shell.run("(tr R B < p | gzip | head -c -8; gzip < p | tail -c 8) | insanity show -").err,
      "damaged");
  CHECK_HAS(shell.run("insanity show /dev/zero").err, "not UTF-8");
}

}  // namespace insanity::tests

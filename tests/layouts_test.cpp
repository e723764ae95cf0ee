#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>
#include <sstream>

#include "insanity/formats.hpp"
#include "support/text.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

// Random puzzles are written in every layout that is read, and then changed as people change files.
namespace insanity::tests {
namespace {

using Piece = std::vector<std::string>;
using Pieces = std::vector<Piece>;

struct Form {
  /// In `head`, {0} is the number of pieces. In `row`, {0} is the piece's number, and {1} to {6}
  /// are its colors. In columns, `row` is the whole table, and those are the colors of all pieces.
  std::string head, row;
  /// What stands between two colors.
  std::string separator;
  std::string faces{};
  FileLayout layout = FileLayout::rows;
  std::string tail{};
  std::optional<Shape> shape{};
};

std::vector<Form> all_forms() {
  const auto columns = FileLayout::columns;
  const auto lines = FileLayout::lines;
  const auto nets = FileLayout::nets;
  const auto rows = FileLayout::rows;
  const std::string keyed = R"({{"id": {0}, "up": "{5}", "down": "{6}", "front": "{1}", "kg": 2, )"
                            R"("back": "{2}", "left": "{3}", "right": "{4}"}})";
  const std::string listed = R"(["{1}", "{2}", "{3}", "{4}", "{5}", "{6}"])";
  return {
      {"front back left right top bottom\n", "{1} {2} {3} {4} {5} {6}\n", " "},
      {"Cube Top Front Bottom Back Left Right\n", "{0}  {5} {1} {6} {2} {3} {4}\n", " "},
      {"cube front back left right top bottom owner\n", "{0} {1} {2} {3} {4} {5} {6} me\n", " "},
      {"U D F B L R\n", "{5} {6} {1} {2} {3} {4}\n", " "},
      {"front,right,back,left,top,bottom\n", "{1},{4},{2},{3},{5},{6}\n", ","},
      {"Cube;Front;Back;Left;Right;Up;Down;\n", "{0};{1};{2};{3};{4};{5};{6};\n", ";"},
      {"FRONT\tBACK\tLEFT\tRIGHT\tTOP\tBOTTOM\tnote\n", "{1}\t{2}\t{3}\t{4}\t{5}\t{6}\t\n", "\t"},
      {"top,bottom,note,front,back,left,right,price\n",
       "{5},{6},\"a, \"\"b\"\"\",{1},{2},{3},{4},{0}.5\n", ","},
      {"| front | back | left | right | top | bottom |\n|---|---|---|---|---|:-:|\n",
       "| {1} | {2} | {3} | {4} | {5} | {6} |\n", " | "},
      {"Face 1,Face 2,Face 3,Face 4,Face 5,Face 6\n", "{1},{4},{2},{3},{5},{6}\n", ",", "ring"},
      {"", "{1} {2} {3} {4} {5} {6}\n", " ", "pairs"},
      {"{0}\n", "{5}, {1}, {4}, {2}, {3}, {6}\n", ", ", "cap"},
      {"Homework\n", "{5} {3} {1} {4} {6} {2}\n", " ", "cross"},
      {"", "{0}\t{1}\t{2}\t{3}\t{4}\t{5}\t{6}\n", "\t", "pairs"},
      {"", "{0}. {6} {5} {4} {3} {2} {1}\n", " ", "bottom,top,right,left,back,front"},
      {"", "Cube {0}: {1}/{2} {3}/{4} {5}/{6}\n", "/", "pairs"},
      {"", "({1}-{2})({3}-{4})({5}-{6})\n", "-", "pairs"},
      {"", "{1}{2}{3}{4}{5}{6}\n", "", "pairs"},
      {"{0}\n", "{1} {2}\n{3} {4}\n{5} {6}\n", " ", "pairs", lines},
      {"", "Cube {0}\n{1}\n{4}\n{2}\n{3}\n{5}\n{6}\n", "\n", "ring", lines},
      {"", "top: {5}\nbottom: {6}\nfront: {1}\nback: {2}\nleft: {3}\nright: {4}\n\n", " ", "",
       lines},
      {"", "  {5}\n{3} {1} {4} {2}\n  {6}\n\n", " ", "", nets},
      {"", ",{5}\n{3},{1},{4}\n,{6}\n,{2}\n", ",", "", nets},
      {"", "{1}\n{2}\n{3}\n{4}\n{5}\n{6}\n", " ", "pairs", columns},
      {"", "top,{5}\nbottom,{6}\nfront,{1}\nback,{2}\nleft,{3}\nright,{4}\n", ",", "", columns},
      {"", keyed + "\n", R"(", ")"},
      {"", listed + "\n", R"(", ")", "pairs"},
      {"[\n", keyed + ",\n", R"(", ")", "", rows, "]\n"},
      {R"({{"name": "x", "n": {0}, "faces": "pairs", "cubes": [)"
       "\n",
       listed + ",\n", R"(", ")", "", rows, "]}\n"},
      {"[\n",
       R"({{"cube": {0}, "faces": [["{1}", "{2}"], ["{3}", "{4}"], ["{5}", "{6}"]]}},)"
       "\n",
       R"(", ")", "pairs", rows, "]\n"},
      {"prism:5\n", "{1} {2} {3} {4} {5}\n", " ", "", rows, "", Shape::prism(5)},
      {"", "{1};{2};{3};{4}\n", ";", "", rows, "", Shape::prism(4, false)}};
}

std::string written(const Form& form, Pieces pieces) {
  std::string text = fmt::format(fmt::runtime(form.head), pieces.size());
  for (Piece& piece : pieces) piece.resize(6);
  while (form.layout == FileLayout::columns && pieces.size() > 1) {
    for (std::size_t face = 0; face < 6; ++face)
      pieces[0][face] += form.separator + pieces[1][face];
    pieces.erase(pieces.begin() + 1);
  }
  for (std::size_t number = 1; const Piece& c : pieces)
    text += fmt::format(fmt::runtime(form.row), number++, c[0], c[1], c[2], c[3], c[4], c[5]);
  if (!form.tail.empty()) text.erase(text.rfind(','), 1);
  return text + form.tail;
}

/// Each has as many colors as pieces, or one more.
Pieces random_pieces(Random& random, const Form& form) {
  const std::vector<Piece> palettes{
      {"R", "G", "B", "W", "Y", "O", "P", "K"},
      {"1", "2", "3", "4", "5", "6", "7", "8"},
      {"red", "green", "blue", "white", "yellow", "orange", "purple", "tan"},
      {"R", "R'", "10", "0", "gr\u00fcn", "\u2660", "c1", "Navy"}};
  const Piece& palette = palettes[random.below(form.separator.empty() ? 2 : palettes.size())];
  const std::size_t width = form.shape.value_or(Shape::cube()).face_count();
  const std::size_t count = 2 + random.below(6);
  const std::size_t colors = count + (random.below(4) == 0 ? 1 : 0);
  Piece faces;
  for (std::size_t face = 0; face < count * width; ++face)
    faces.push_back(palette[face < 2 * colors ? face % colors : random.below(colors)]);
  random.shuffle(faces);
  Pieces pieces(count);
  for (std::size_t face = 0; face < faces.size(); ++face)
    pieces[face / width].push_back(faces[face]);
  return pieces;
}

/// The puzzles of a text, or else its refusal.
std::pair<std::vector<Pieces>, std::string> reading_of(const std::string& text, const Form& form) {
  std::vector<Pieces> all;
  std::istringstream in(text);
  try {
    for (const ReadResult& read :
         read_puzzles(in, {.faces = form.faces, .shape = form.shape, .layout = form.layout})) {
      Pieces& pieces = all.emplace_back(read.puzzle.cube_count());
      for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        for (const Color color : read.puzzle.faces(piece))
          pieces[piece].push_back(read.puzzle.color_name(color));
      }
    }
  } catch (const InputError& error) {
    return {{}, error.what()};
  }
  return {all, ""};
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  for (auto at = text.find(part); at < text.size(); at = text.find(part, at + by.size()))
    text.replace(at, part.size(), by);
  return text;
}

/// Calls `check` with each form and a random puzzle, many times over.
void for_samples(std::uint64_t seed,
                 const std::function<void(Random&, const Form&, Pieces)>& check) {
  Random random(seed);
  for (const Form& form : all_forms()) {
    for (int sample = 0; sample < 60; ++sample) check(random, form, random_pieces(random, form));
  }
}

bool is_json(const Form& form) {
  return form.separator.starts_with('"');
}

}  // namespace

TEST_CASE("a puzzle in any layout is read as itself, however the file is saved") {
  for_samples(1, [](Random& /*random*/, const Form& form, const Pieces& pieces) {
    const std::string text = written(form, pieces);
    std::vector<std::string> saved{text,
                                   replaced(text, "\n", "\r\n"),
                                   replaced(text, "\n", "\r"),
                                   replaced(text, "\n", " \n"),
                                   "\xef\xbb\xbf" + text,
                                   "\n\n" + text + "\n \n",
                                   text.substr(0, text.size() - 1)};
    if (form.layout == FileLayout::rows) saved.push_back(replaced(text, "\n", "\n\n"));
    if (!is_json(form)) saved.push_back("# from top to bottom\n" + text + "# the end\n");
    if (form.faces.empty() && form.head.size() > 20 && !is_json(form))
      saved.push_back("My 4 red cubes, left to right, top down\nsep=;\n\n" + text);
    for (const std::string& file : saved) {
      const auto [puzzles, refusal] = reading_of(file, form);
      INFO(file + refusal);
      REQUIRE(puzzles == std::vector(1, pieces));
    }
  });
}

TEST_CASE("puzzles under titles are read one by one") {
  for_samples(2, [](Random& random, const Form& form, const Pieces& first) {
    if (is_json(form) || form.head == "Homework\n") return;
    const Pieces second = random_pieces(random, form);
    const std::string text =
        "Puzzle 1\n" + written(form, first) + "Puzzle 2\n" + written(form, second);
    const auto [puzzles, refusal] = reading_of(text, form);
    INFO(text + refusal);
    REQUIRE(puzzles == std::vector{first, second});
  });
}

TEST_CASE("a lost or added color is refused, at its line") {
  for_samples(3, [](Random& random, const Form& form, Pieces pieces) {
    const std::size_t index = random.below(pieces.size());
    Piece& piece = pieces[index];
    std::string& face = piece[random.below(piece.size())];
    const std::string color = std::exchange(face, "@");
    const std::string text = written(form, pieces);
    const auto line = 1 + std::count(text.begin(), std::ranges::find(text, '@'), '\n');
    // A piece of several lines is refused at one of them. If nothing tells whether rows have
    // numbers, and just one of the first two seems to have one, either may be the broken one.
    const bool doubtful = index < 2 && (!form.faces.empty() || form.shape || text[0] == '{');
    const bool exact = form.layout == FileLayout::rows && (!doubtful || color[0] > '9');
    for (const std::string& damaged :
         {replaced(text, "@", ""), replaced(text, "@" + form.separator, ""),
          replaced(text, form.separator + "@", ""),
          replaced(text, "@", fmt::format("{0}{1}{0}", color, form.separator))}) {
      if (damaged == text) continue;
      const std::string refusal = reading_of(damaged, form).second;
      INFO(damaged);
      if (refusal.ends_with(fmt::format("not written like line {}", line))) continue;
      REQUIRE(Search{refusal, exact ? fmt::format("input:{}:", line) : "input:"});
    }
  });
}

TEST_CASE("a damaged file never gives another puzzle") {
  for_samples(4, [](Random& random, const Form& form, const Pieces& pieces) {
    const std::string text = written(form, pieces);
    const std::size_t end = text.find('\n', random.below(text.size()));
    const auto spliced = [&](std::size_t at, std::size_t length, const std::string& by) {
      return std::string(text).replace(at, length, by);
    };
    std::vector<std::string> damaged{
        spliced(end, 1, form.separator.empty() ? " " : form.separator),  // Two lines are joined.
        spliced(end, 1, "\n...\n"),
        spliced(end, 1, "\n\n"),
        text + "Good luck!\n",
        text + "Made of oak by our whole class\n",
        "Homework 3\n" + text,
        "Here is what we bought today\n" + text,

        "```\n" + text + "```\n",
        replaced(text, "\n", ",\n"),
        replaced(text, " ", "\u00a0"),
        replaced(text, "left", "lef")};
    // With a color to spare, a header of numbers could as well be one more piece.
    std::set<std::string> colors;
    for (const Piece& piece : pieces) colors.insert(piece.begin(), piece.end());
    if (colors.size() == pieces.size()) damaged.push_back("1 2 3 4 5 6\n" + text);
    if (const auto at = text.find(form.separator, random.below(text.size()));
        at < text.size() && !form.separator.empty()) {
      damaged.push_back(spliced(at, form.separator.size(), "\n"));
      damaged.push_back(spliced(at, 0, form.separator));
    }
    // The file is cut off within a piece, before its last color starts.
    Pieces marked = pieces;
    std::ranges::fill(marked.back(), "@");
    const std::string marks = written(form, marked);
    const std::size_t first = marks.find('@');
    damaged.push_back(text.substr(0, first + 1 + random.below(marks.rfind('@') - first)));
    for (const std::string& file : damaged) {
      const auto puzzles = reading_of(file, form).first;
      INFO(file);
      REQUIRE((puzzles.empty() || puzzles == std::vector(1, pieces)));
    }
  });
}

}  // namespace insanity::tests

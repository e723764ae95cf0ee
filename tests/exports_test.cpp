// Each reader here takes only what the strictest current reader of its format takes.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <regex>
#include <set>
#include <sstream>

#include "insanity/dimacs.hpp"
#include "sat/writers.hpp"
#include "support/names.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

using Numbers = std::vector<std::int64_t>;

/// A file's lines, of which none is empty or has anything but printable ASCII.
class Export {
 public:
  Export(const Puzzle& puzzle, const EncodeOptions& options) {
    std::stringstream text;
    encode(text, puzzle, options);
    REQUIRE(text.str().ends_with('\n'));
    REQUIRE(text.str().find("\n\n") == std::string::npos);
    REQUIRE(std::ranges::all_of(text.str(),
                                [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
    for (std::string line; std::getline(text, line);) lines_.push_back(line);
  }

  [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }
  [[nodiscard]] bool ended() const { return next_ == lines_.size(); }

  /// Takes all of the next lines that start so, and gives the rest of each.
  std::vector<std::string> take_all(const std::string& start) {
    std::vector<std::string> rests;
    while (!ended() && lines_[next_].starts_with(start))
      rests.push_back(lines_[next_++].substr(start.size()));
    return rests;
  }

  /// Takes a line that must match, and gives the numbers in its groups.
  Numbers take(const std::string& pattern) {
    const std::string& line = lines_.at(next_++);
    std::smatch match;
    CAPTURE(line, pattern);
    REQUIRE(std::regex_match(line, match, std::regex(pattern)));
    Numbers numbers;
    for (std::size_t group = 1; group < match.size(); ++group)
      numbers.push_back(std::stoll(match[group]));
    return numbers;
  }

 private:
  std::vector<std::string> lines_;
  std::size_t next_ = 0;
};

/// Fails unless these are different variables from 1 to `most`. Checks are slow, so this one
/// costs nothing while it holds.
void require_variables(const Numbers& lits, std::int64_t most, const std::string& line) {
  std::set<std::int64_t> seen;
  for (const std::int64_t lit : lits) {
    if (lit == 0 || std::abs(lit) > most || !seen.insert(std::abs(lit)).second)
      FAIL("a variable is repeated or out of range: " << line);
  }
}

/// Literals with one space after each, and then 0.
Numbers literals_in(const std::string& line, std::int64_t variables) {
  Numbers lits;
  std::istringstream words(line);
  std::string canonical;
  for (std::int64_t lit = 0; words >> lit && lit != 0; canonical += std::to_string(lit) + " ")
    lits.push_back(lit);
  if (line != canonical + "0") FAIL("not a list of literals: " << line);
  require_variables(lits, variables, line);
  return lits;
}

std::int64_t count_clauses(const std::vector<std::string>& lines, std::int64_t variables) {
  for (const std::string& line : lines) {
    if (literals_in(line, variables).empty()) FAIL("a clause is empty");
  }
  return std::ssize(lines);
}

/// CryptoMiniSat 5.14 with the strict header of ApproxMC, and CaDiCaL with `--strict`.
void read_cnf(Export file, std::int64_t primary_variables, bool xor_lines) {
  file.take_all("c insanity: ");
  file.take("c t pmc");
  const std::vector<std::string> shown = file.take_all("c p show ");
  REQUIRE(shown.size() == 1);
  REQUIRE(std::ssize(literals_in(shown.front(), primary_variables)) == primary_variables);
  REQUIRE(shown.front().find('-') == std::string::npos);
  const Numbers header = file.take(R"(p cnf (\d+) (\d+))");
  REQUIRE(header[0] >= primary_variables);
  std::vector<std::string> clauses = file.take_all("");
  for (std::string& line : clauses) {
    if (xor_lines && line.starts_with('x')) line.erase(0, 1);
  }
  REQUIRE(count_clauses(clauses, header[0]) == header[1]);
}

/// CaDiCaL, which takes no clause after the first assumptions. Gives the longest of those.
std::size_t read_icnf(Export file, std::int64_t primary_variables) {
  file.take_all("c insanity: ");
  file.take("p inccnf");
  const std::vector<std::string> rest = file.take_all("");
  const auto parts = std::ranges::find_if(rest, [](const auto& line) { return line[0] == 'a'; });
  REQUIRE(count_clauses({rest.begin(), parts}, INT32_MAX) > 0);
  REQUIRE(parts != rest.end());
  std::size_t longest = 0;
  for (const std::string& part : std::span(parts, rest.end())) {
    if (!part.starts_with("a ")) FAIL("not assumptions: " << part);
    longest = std::max(longest, literals_in(part.substr(2), primary_variables).size());
  }
  return longest;
}

/// The MaxSAT evaluations up to 2021: a hard clause weighs more than all soft ones together.
void read_wcnf(Export file, std::int64_t pieces) {
  file.take_all("c insanity: ");
  const Numbers header = file.take(R"(p wcnf (\d+) (\d+) (\d+))");
  const std::int64_t hard = count_clauses(file.take_all(fmt::format("{} ", header[2])), header[0]);
  REQUIRE(count_clauses(file.take_all("1 "), header[0]) == pieces);
  REQUIRE(file.ended());
  REQUIRE(header[1] == hard + pieces);
  REQUIRE(header[2] > pieces);
}

void read_wcnf22(Export file, std::int64_t pieces) {
  file.take_all("c insanity: ");
  REQUIRE(count_clauses(file.take_all("h "), INT32_MAX) > 0);
  REQUIRE(count_clauses(file.take_all("1 "), INT32_MAX) == pieces);
  REQUIRE(file.ended());
}

struct Constraints {
  std::int64_t count = 0;
  std::int64_t equations = 0;
  std::uint64_t largest_sum = 0;
  std::set<std::int64_t> variables;

  /// Terms such as `+1 x3`, each with a sign and none of them 0, then `>=` or `=`, and a number.
  void add(const std::string& line, const std::string& end) {
    std::istringstream words(line);
    std::string canonical;
    std::string word;
    Numbers own;
    std::uint64_t sum = 0;
    while (words >> word && !word.ends_with('=')) {
      const std::int64_t factor = std::stoll(word);
      words >> word;
      own.push_back(factor == 0 ? 0 : std::stoll(word.substr(1)));
      canonical += fmt::format("{:+} x{} ", factor, std::abs(own.back()));
      sum += std::abs(factor);
    }
    std::int64_t bound = 0;
    words >> bound;
    if (own.empty() ||
        line != fmt::format("{}{} {}{}", canonical, word == "=" ? "=" : ">=", bound, end))
      FAIL("not a linear constraint: " << line);
    require_variables(own, INT32_MAX, line);
    variables.insert(own.begin(), own.end());
    ++count;
    equations += word == "=" ? 1 : 0;
    largest_sum = std::max<std::uint64_t>(largest_sum, sum + std::abs(bound));
  }
};

/// The pseudo-Boolean competitions. RoundingSat numbers the steps of its proofs by the first line.
void read_opb(Export file, bool since_2024) {
  const Numbers header = file.take(std::string(R"(\* #variable= (\d+) #constraint= (\d+))") +
                                   (since_2024 ? R"( #equal= (\d+) intsize= (\d+))" : ""));
  file.take_all("* ");
  Constraints constraints;
  for (const std::string& line : file.take_all("")) constraints.add(line, " ;");
  REQUIRE(header[0] == std::ssize(constraints.variables));
  REQUIRE(header[0] == *constraints.variables.rbegin());
  REQUIRE(header[1] == constraints.count);
  if (!since_2024) return;
  REQUIRE(header[2] == constraints.equations);
  REQUIRE(header[3] == static_cast<std::int64_t>(std::bit_width(constraints.largest_sum)));
}

/// The CPLEX format, with the shortest limit that its readers put on a line.
void read_lp(Export file) {
  REQUIRE(std::ranges::max(file.lines(), {}, &std::string::size).size() <= 255);
  file.take_all("\\ ");
  for (const std::string line : {"Minimize", " obj: 0 x1", "Subject To"}) file.take(line);
  std::vector<std::string> rows;
  for (const std::string& line : file.take_all(" ")) {
    const std::string name = fmt::format("c{}: ", rows.size() + 1);
    if (line.starts_with(name)) rows.emplace_back();
    rows.at(rows.size() - 1) += line.starts_with(name) ? line.substr(name.size()) : line;
  }
  Constraints constraints;
  for (const std::string& row : rows) constraints.add(row, "");
  file.take("Binary");
  std::string declared;
  std::string used;
  for (const std::string& line : file.take_all(" ")) declared += " " + line;
  for (const std::int64_t variable : constraints.variables) used += fmt::format(" x{}", variable);
  REQUIRE(declared == used);
  file.take("End");
  REQUIRE(file.ended());
}

void read_strictly(const Puzzle& puzzle, const EncodeOptions& options) {
  const auto pieces = static_cast<std::int64_t>(puzzle.cube_count());
  const auto rotations = static_cast<std::int64_t>(puzzle.shape().rotation_count());
  const std::int64_t primary = pieces * (options.encoding == Encoding::pairs ? 9 : rotations);
  const Export file(puzzle, options);
  switch (options.format) {
    case FormulaFormat::cnf:
      read_cnf(file, primary, options.xor_lines);
      break;
    case FormulaFormat::icnf:
      read_icnf(file, primary);
      break;
    case FormulaFormat::wcnf:
      read_wcnf(file, pieces);
      break;
    case FormulaFormat::wcnf22:
      read_wcnf22(file, pieces);
      break;
    case FormulaFormat::opb24:
      read_opb(file, true);
      break;
    case FormulaFormat::opb:
    case FormulaFormat::opb16:
      read_opb(file, false);
      break;
    case FormulaFormat::lp:
      read_lp(file);
      break;
  }
}

/// Piece i has the colors i + offset, going round.
Puzzle color_cycle(Color pieces, const std::vector<Color>& offsets, const Shape& shape) {
  std::vector<Color> faces;
  for (Color piece = 0; piece < pieces; ++piece) {
    for (const Color offset : offsets) faces.push_back((piece + offset) % pieces);
  }
  return numbered(faces, shape);
}

}  // namespace

TEST_CASE("exports keep to the rules of each format's strictest reader") {
  Random random(1);
  for (int sample = 0; sample < 150; ++sample) {
    const bool cubes = sample % 3 != 0;
    const Shape shape =
        cubes ? Shape::cube() : Shape::prism(3 + random.below(10), random.below(2) == 0);
    const Puzzle puzzle =
        sample == 1 ? instance("coursework-8").puzzle : small_puzzle(random, cubes ? 9 : 3, shape);
    for (const std::string_view name : names_of(FormulaFormat())) {
      const auto format = parse_name<FormulaFormat>(name, "format");
      CAPTURE(text_of(puzzle), name, sample);
      EncodeOptions options{.encoding = sample % 3 == 1 ? Encoding::pairs : Encoding::orientation,
                            .xor_lines = format == FormulaFormat::cnf && random.below(2) == 0,
                            .format = format,
                            .break_symmetry = random.below(2) == 0,
                            .parts = 1 + random.below(40)};
      if (format != FormulaFormat::icnf) options.parts.reset();
      if (sample % 9 == 0 || sample % 9 == 5) {
        options.encoding = Encoding::textbook;
        if (!sat::is_linear(format))
          options.encoding->at_most_one = static_cast<AtMostOne>(random.below(4));
      }
      read_strictly(puzzle, options);
    }
  }
}

TEST_CASE("exports count rightly in CryptoMiniSat") {
  const Shell shell;
  if (!shell.has_solver("cryptominisat5")) return;
  shell.write("p", text_of(instance("mutando").puzzle));
  CHECK(std::stoull(shell.must("insanity encode p --encoding orientation --no-symmetry | "
                               "cryptominisat5 --verb 0 --maxsol 1000 | grep -c '^s SAT'")) ==
        count_arrangements(instance("mutando").puzzle));
}

TEST_CASE("exports of a cycle of colors have many parts, and none is long") {
  const auto parts_of = [](const Export& file) {
    return std::ranges::count_if(file.lines(), [](const auto& line) { return line[0] == 'a'; });
  };
  const Export cubes(color_cycle(3000, {0, 1, 0, 2, 0, 3}, Shape::cube()),
                     {.format = FormulaFormat::icnf});
  CHECK(parts_of(cubes) >= 1000);
  CHECK(read_icnf(cubes, 27'000) <= 200);
  // Each of these prisms has only one way to stand.
  const Export prisms(color_cycle(1000, {0, 0, 0}, Shape::prism(3)),
                      {.format = FormulaFormat::icnf});
  CHECK(read_icnf(prisms, 6000) <= 200);
}

TEST_CASE("exports of release 0.2.0 have models that still decode") {
  const Puzzle puzzle = instance("parker-1967").puzzle;
  for (const auto& [encoding, model] :
       {std::pair(Encoding::pairs, "1 6 8 10 15 17 21 23 25 29 33 34"),
        {Encoding::orientation, "3 27 71 93"}}) {
    std::istringstream in(fmt::format("s SATISFIABLE\nv {} 0\n", model));
    CHECK(decode(puzzle, in, {.encoding = encoding}).status == Status::solved);
  }
}

}  // namespace insanity::tests

#include "insanity/reduce.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>
#include <sstream>

#include "encoders/pairs.hpp"
#include "search/presolve/presolve.hpp"
#include "solve/engines/methods.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

Reduction reduced(Problem problem, const std::string& text) {
  std::istringstream in(text);
  return {problem, in};
}

/// Checks the puzzle's verdict and its lifted solution, and returns the verdict.
bool check_reduction(Problem problem, const std::string& text, unsigned choices,
                     const std::function<bool(unsigned)>& is_solution) {
  INFO(text);
  bool solvable = false;
  for (unsigned bits = 0; bits < 1U << choices; ++bits) solvable = solvable || is_solution(bits);
  const Reduction reduction = reduced(problem, text);
  REQUIRE(reduction.puzzle().color_count() == reduction.puzzle().cube_count());
  const Result result = solve(reduction.puzzle());
  REQUIRE(result.status == (solvable ? Status::solved : Status::unsolvable));
  if (!solvable) return false;
  unsigned lifted = 0;
  for (unsigned place = 0; const bool value : reduction.lift(result.tower))
    lifted |= static_cast<unsigned>(value) << place++;
  REQUIRE(is_solution(lifted));
  return true;
}

}  // namespace

TEST_CASE("a reduced formula has a tower exactly when it is satisfiable") {
  Random random(1);
  int satisfiable = 0;
  for (int sample = 0; sample < 300; ++sample) {
    const unsigned variables = 1 + random.below(4);
    std::vector<std::vector<int>> clauses(random.below(9));
    std::string text = fmt::format("c note\np cnf {} {}\n", variables, clauses.size());
    for (auto& clause : clauses) {
      clause.resize(random.below(40) == 0 ? 0 : 1 + (random.below(3) * random.below(3)));
      for (int& lit : clause)
        lit = static_cast<int>(1 + random.below(variables)) * (random.below(2) == 0 ? 1 : -1);
      text += fmt::format("{}\n0\n", fmt::join(clause, " "));
    }
    satisfiable += static_cast<int>(
        check_reduction(Problem::cnf, text + "%\n0\n", variables, [&](unsigned bits) {
          const auto holds = [&](int lit) {
            return (((bits >> (std::abs(lit) - 1)) & 1) != 0) == (lit > 0);
          };
          return std::ranges::all_of(
              clauses, [&](const auto& clause) { return std::ranges::any_of(clause, holds); });
        }));
  }
  CHECK((satisfiable > 75 && satisfiable < 225));
}

TEST_CASE("a reduced exact cover has a tower exactly when it has a cover") {
  Random random(2);
  int coverable = 0;
  for (int sample = 0; sample < 300; ++sample) {
    std::vector<unsigned> sets(1 + random.below(7));
    std::string text = "| note\na b c d | e\n";
    for (unsigned& set : sets) {
      set = (random.below(32) & random.below(32)) | (1U << random.below(4));
      for (unsigned rest = set; rest != 0; rest &= rest - 1)
        text += fmt::format("{} ", "abcde"[std::countr_zero(rest)]);
      text += "\n";
    }
    coverable += static_cast<int>(check_reduction(
        Problem::exact_cover, text, static_cast<unsigned>(sets.size()), [&](unsigned bits) {
          unsigned covered = 0;
          for (; bits != 0; bits &= bits - 1) {
            if ((covered & sets[std::countr_zero(bits)]) != 0) return false;
            covered |= sets[std::countr_zero(bits)];
          }
          return (covered & 15) == 15;
        }));
  }
  CHECK((coverable > 30 && coverable < 270));
}

TEST_CASE("merging equivalent cubes leaves a variable for each of the source's") {
  const Reduction reduction = reduced(Problem::cnf, "p cnf 2 3\n1 2 0\n-1 2 0\n1 -2 0\n");
  const Presolved presolved = presolve(reduction.puzzle(), Budget());
  const auto& graph = std::get<PairGraph>(presolved.parts.back().pieces);
  // Truth, the two variables, false, and a free one for each clause.
  CHECK(make_merged_encoder(graph, Budget())->primary_variables() == 7);
}

TEST_CASE("merging equivalent cubes keeps the verdict") {
  Random random(3);
  for (int sample = 0; sample < 1500; ++sample) {
    std::vector<Edge> edges;
    const std::size_t cubes = 2 + random.below(5);
    std::vector<Color> ends(4 * cubes);
    for (std::size_t end = 0; end < ends.size(); ++end) ends[end] = static_cast<Color>(end / 4);
    random.shuffle(ends);
    for (std::size_t end = 0; end < ends.size(); end += 4) {
      edges.insert(edges.end(), {{ends[end], ends[end + 1]}, {ends[end + 2], ends[end + 3]}});
      edges.insert(edges.end() - random.below(3), Edge{});
    }
    const PairGraph graph(edges, cubes);
    const auto verdict = [](std::unique_ptr<Encoder> encoder) {
      return make_sat_decider(std::move(encoder), SatBackend::cadical, 0, Budget())
          ->advance(unlimited_effort, Budget())
          .value_or(Finding())
          .status;
    };
    REQUIRE(verdict(make_merged_encoder(graph, Budget())) == verdict(make_pairs_encoder(graph)));
  }
}

TEST_CASE("the cubes of a reduction stay as stored towers expect them") {
  CHECK(text_of(reduced(Problem::cnf, "p cnf 2 1\n1 -2 0\n").puzzle()) ==
        "front back left right top bottom\n"
        "dead dead dead dead dead dead\n"
        "x1.1 clause1.1+ x1.1 clause1.1- dead dead\n"
        "x2.1 clause1.1- x2.1 clause1.1+ dead dead\n"
        "false.1 clause1.1+ false.1 clause1.1- dead dead\n"
        "clause1.1.free.1 clause1.1+ clause1.1.free.1 clause1.1- dead dead\n"
        "x1.1 x2.1 x1.1 x2.1 dead dead\n"
        "false.1 clause1.1.free.1 false.1 clause1.1.free.1 dead dead\n");
}

TEST_CASE("a bad source is refused with its line and cause") {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"1 2 0\n", "input:1: DIMACS starts with the header"},
           {"p cnf 2 2\n1 2 0\n", "the header says 2 clauses, but the file has 1"},
           {"p cnf 2 1\n1 0\n2 0\n", "input:3: the header says 1 clause, but the file has more"},
           {"p cnf 2 1\n1 3 0\n", "input:2: the header says 2 variables, but here is 3"},
           {"p cnf 99999999999 1\n1 0\n", "at most 10,000,000 variables"},
           {"p cnf 2 1\n1 2", "cut short"},
           {"p cnf 2 2\n1 2\n-1 2", "input:3: the last clause does not end in 0"},
           {"", "input:1: DIMACS starts with the header"},
           {"a b c\na b\nc\n", "input:1: DIMACS starts with the header"},
           {"[[1, 2], [-1]]\n", "input:1: DIMACS starts with the header"},
           {"p wcnf 1 1 9\n9 1 0\n", "input:1: DIMACS starts with the header"},
           {"p cnf 2 1\n1,2,0\n", "input:2: '1,2,0' is not a literal"},
           {"p cnf 1 2\n-0 1 0\n", "input:2: '-0' is not a literal"},
           {"p cnf 2 1\nx1 2 0\n", "'x1' is not a literal"}}) {
    CHECK_HAS(error_of([&] { return reduced(Problem::cnf, text); }), cause);
  }
  CHECK_HAS(error_of([] { return reduced(Problem::exact_cover, "a b\na c\n"); }),
            "input:2: 'c' is not among the items");
  CHECK_HAS(error_of([] { return reduced(Problem::exact_cover, "a a\n"); }), "listed twice");
  CHECK_HAS(error_of([] { return reduced(Problem::exact_cover, "a b\na a\n"); }),
            "in this set twice");
}

TEST_CASE("exact covers may have comments, and other forms are refused by name") {
  const Shell shell;
  shell.write("cover", "// a small cover\np q r\np q // the first\nq r\nr\n");
  CHECK(shell.must("xz < cover | insanity reduce --from exact-cover - | insanity solve - --json | "
                   "insanity lift --from exact-cover cover -") == "1 3\n");
  for (const char* text : {"0 1\n1\n0\n", "(1,2) x[1] #3\n(1,2) #3\nx[1]\n", "items b\nitems b\n"})
    CHECK(solve(reduced(Problem::exact_cover, text).puzzle()).status == Status::solved);
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"p q | x\np x:A\n", "colored items are not supported"},
           {"p \\\nq\np q\n", "other:1: '\\' ends the line, but a backslash does not continue one"},
           {"2:3|p q\np q\n", "multiplicities are not supported"},
           {"1 0 0\n0 1 1\n", "other:1: '0' is listed twice"},
           {"2 3\n100\n011\n", "other:2: '100' is not among the items"},
           {"1 0\n0 1\n", "other:1: this may be a 0/1 matrix"},
           {"[[1,0,0,1],[0,1,0,0]]", "is part of JSON, CSV or a program, so this is no list"},
           {"{\"a\": [1]}\n", "other:1: '{\"a\":' cannot name an item"},
           {"a, b, c\na, c\n", "other:1: 'a,' is part of JSON, CSV or a program"},
           {"a,b,c\na,b\nc\n", "other:2: 'a,b' is not among the items"},
           {"sets = [{1,2},{3}]\n", "is part of JSON, CSV or a program"},
           {"p cnf 2 1\n1 2\n", "other:1: this is a CNF in DIMACS"},
           {"", "other:1: this is no list of items"},
           {"| note\na b c\n", "other:2: this is no list of items with sets"},
           {"# a b\na\nb\n", "other:1: '#' is in no set, and may be a label"},
           {"U = a b\na\nb\n", "other:1: '=' is in no set, and may be a label"},
           {"Items a b\na\nb\n", "other:1: 'Items' is in no set, and may be a label"}}) {
    shell.write("other", text);
    const Outcome outcome = shell.run("insanity reduce --from exact-cover other");
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.err, cause);
  }
}

TEST_CASE("reduce, solve and lift make a pipeline") {
  const Shell shell;
  shell.write("f.cnf", "p cnf 3 2\n1 0\n-1 -2 0\n");
  shell.write("no.cnf", "p cnf 1 2\n1 0\n-1 0\n");
  shell.write("cover", "a b c\na b\nb c\nc\n");
  const auto lifted = [&](const std::string& source) {
    return shell.must("insanity reduce --from " + source +
                      " | insanity solve - --json | insanity lift --from " + source + " -");
  };
  shell.must("gzip -k f.cnf");
  CHECK(lifted("cnf f.cnf.gz") == "s SATISFIABLE\nv 1 -2 -3 0\n");
  CHECK(lifted("cnf no.cnf") == "s UNSATISFIABLE\n");
  CHECK(lifted("exact-cover cover") == "1 3\n");
  CHECK(shell.run("insanity solve instances/tick-7.txt --json | insanity lift --from cnf f.cnf -")
            .code == 2);
  CHECK(
      shell
          .run("insanity solve instances/classroom-3.txt --json | insanity lift --from cnf f.cnf -")
          .code == 2);
}

}  // namespace insanity::tests

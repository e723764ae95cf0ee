#include <sstream>

#include "insanity/formula.hpp"
#include "insanity/generate.hpp"
#include "sat/solver_output.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

std::vector<std::string> rotation_encodings() {
  std::vector<std::string> names;
  for (const std::string method : {"", "+pairwise", "+sequential", "+commander", "+product"}) {
    names.insert(names.end(), {"textbook" + method, "textbook" + method + "+at-least-one",
                               "orientation" + method, "orientation" + method + "+no-symmetry"});
  }
  return names;
}

std::size_t clauses_of(const Puzzle& puzzle, const std::string& encoding) {
  const auto cnf = Formula(puzzle, {.encoding = parse_encoding(encoding)}).build();
  return std::ranges::count(cnf.value_or(Formula::Cnf()).literals, 0);
}

}  // namespace

TEST_CASE("each option of an encoding keeps the models that brute force counts") {
  const Shell shell;
  if (!shell.has_solver("cryptominisat5")) return;
  Random random(1);
  for (const std::string& name : rotation_encodings()) {
    for (int sample = 0; sample < 4; ++sample) {
      const Shape shape =
          sample < 2 ? Shape::cube() : Shape::prism(3 + random.below(4), sample == 2);
      // The planted ones have no spare color, and the others often have some, or no tower.
      // Where a side lacks a color, these two leave their own variables some choice.
      const bool has_slack =
          name.find("sequential") != std::string::npos || name.find("product") != std::string::npos;
      const Puzzle puzzle = sample % 2 == 0 || has_slack
                                ? generate({.cubes = 3, .seed = random.next(), .shape = shape})
                                : small_puzzle(random, 2, shape);
      const Encoding encoding = parse_encoding(name);
      CAPTURE(name, text_of(puzzle));
      REQUIRE(name_of(encoding) == name);
      shell.write("p", text_of(puzzle));
      std::istringstream listed(shell
                                    .run("insanity encode p --encoding " + name +
                                         " | cryptominisat5 --verb 0 --maxsol 100000")
                                    .out);
      std::set<Tower> towers;
      for (const Result& result : decode_all(puzzle, listed, {.encoding = encoding})) {
        if (result.status == Status::solved) REQUIRE(towers.insert(result.tower).second);
      }
      const std::size_t turnings = shape.is_cube() ? 8 : shape.rotation_count();
      REQUIRE(towers.size() * (encoding.breaks_symmetry() ? turnings : 1) ==
              count_arrangements(puzzle));
    }
  }
}

TEST_CASE("each encoding is decided rightly by both linked solvers, and in other formats") {
  const Shell shell;
  Random random(2);
  for (const std::string& name : rotation_encodings()) {
    const Encoding encoding = parse_encoding(name);
    std::vector<SolveOptions> ways{
        {}, {.backend = SatBackend::cadical}, {.solver = {"cadical", "{icnf}"}}};
    if (!encoding.at_most_one) ways.push_back({.solver = {"clasp", "{opb}"}});
    if (!encoding.at_least_one) ways.push_back({.solver = {"clasp", "{wcnf}"}});
    for (SolveOptions& options : ways) {
      if (!options.solver.empty() && !shell.has_solver(options.solver.front())) continue;
      const Puzzle puzzle =
          small_puzzle(random, 4, random.below(2) == 0 ? Shape::cube() : Shape::prism(5));
      CAPTURE(name, text_of(puzzle), options.solver);
      options.engine = Engine::sat;
      options.encoding = encoding;
      REQUIRE(solve(puzzle, options).status ==
              (has_tower(puzzle) ? Status::solved : Status::unsolvable));
    }
  }
}

TEST_CASE("MaxSAT in pairs may leave out a square prism") {
  if (!Shell().has_solver("clasp")) return;
  const Result result =
      solve(numbered({0, 0, 0, 0, 0, 1, 1, 1}, Shape::prism(4)),
            {.engine = Engine::sat, .encoding = Encoding::pairs, .solver = {"clasp", "{wcnf}"}});
  CHECK(result.partial.value_or(Stack()).cubes.size() == 1);
}

TEST_CASE("the textbook encoding has its own clauses and no others") {
  const Puzzle puzzle = generate({.family = Family::balanced, .cubes = 10});
  // A cube has 24 rotations, and 24 put a color on a side. So there are five such lists a cube.
  CHECK(clauses_of(puzzle, "textbook") == 10 * (1 + (5 * 24 * 23 / 2)));
  CHECK(clauses_of(puzzle, "textbook+at-least-one") == 10 * (5 + (5 * 24 * 23 / 2)));
  CHECK(clauses_of(puzzle, "textbook+sequential") == 10 * (1 + (5 * ((3 * 24) - 4))));
}

TEST_CASE("an encoding that makes no sense is refused") {
  const Shell shell;
  for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
           {"textbook+pairwise+product", "two ways"},
           {"textbook+", "the option ''"},
           {"textbook+ladder", "the option 'ladder'"},
           {"sequential", "not one of pairs"},
           {"pairs+sequential", "has no at-most-one"},
           {"pairs+at-least-one", "makes no sense"},
           {"textbook+product --format lp", "with no clauses"},
           {"textbook+at-least-one --format wcnf22", "left out"}}) {
    const Outcome refused = shell.run("insanity encode instances/mutando.txt --encoding " + flags);
    CHECK((refused.code == 2 && refused.out.empty()));
    CHECK_HAS(refused.err, cause);
  }
  CHECK(shell.must("insanity encode instances/mutando.txt --encoding pairs+no-symmetry") ==
        shell.must("insanity encode instances/mutando.txt --no-symmetry"));
}

TEST_CASE("a list of models decodes, whichever solver printed it") {
  const Shell shell;
  shell.must("insanity encode instances/mutando.txt --no-symmetry -o f.cnf");
  for (const std::string solver : {"cryptominisat5 --maxsol 100", "picosat --all", "clasp 0"}) {
    if (!shell.has_solver(solver)) continue;
    CAPTURE(solver);
    shell.write("m", shell.run(solver + " f.cnf").out);
    shell.must("insanity decode instances/mutando.txt m | insanity verify instances/mutando.txt -");
    CHECK(shell.must("insanity decode instances/mutando.txt m --all --json | grep -c tower") ==
          "8\n");
    shell.must("insanity solve instances/mutando.txt --solver '" + solver + "'");
  }
  const auto listed = [](const char* text) {
    return sat::parse_solver_output(text, 2, "m").listed.size();
  };
  CHECK(listed("1 2 0\n-1 2 0\n") == 2);
  CHECK(listed("v 1 0\nv 2 0\n") == 1);
  CHECK(listed("o 2\nv -1 2\no 1\nv 1 2\ns OPTIMUM FOUND\n") == 2);
  CHECK(listed("s SOLUTIONS 0\n") == 0);
}

TEST_CASE("a formula that clasp cannot parse is not taken for a hard one") {
  const Shell shell;
  if (!shell.has_solver("clasp")) return;
  const Outcome refused = shell.run(
      "insanity encode instances/mutando.txt --format wcnf22 | clasp | insanity decode "
      "instances/mutando.txt -");
  CHECK(refused.code == 2);
  CHECK_HAS(refused.err, "clasp could not parse");
  CHECK(sat::parse_solver_version("Running HiGHS 1.15.1 (git hash: n/a): Copyright (c) 2026") ==
        "1.15.1");
}

TEST_CASE("saved formulas tell their origin, and the index their answers") {
  const Shell shell;
  const std::string bench = "insanity bench --save s --sizes 12 --seeds 1 --first-seed 8 ";
  shell.must(bench + "--family balanced --engines graph,sat:orientation+product");
  // Neither a time-out nor another experiment costs the index an answer.
  shell.must(bench + "--family balanced --engines backtrack --time-limit 1e-6");
  shell.must(bench + "--family planted --engines backtrack --time-limit 1e-6");
  CHECK(shell.must("cut -d , -f 2,4-7 s/index.csv") ==
        "answer,family,cubes,seed,encoding\nunsatisfiable,balanced,12,8,pairs\n"
        "unsatisfiable,balanced,12,8,orientation+product\nsatisfiable,planted,12,8,pairs\n");
  CHECK(shell.must("cd s; sed 1d index.csv | cut -d , -f 1 | xargs grep -l 'family .*, size 12, "
                   "colors 12, seed 8' | wc -l") == "3\n");
  shell.write("s/index.csv", "mine\n");
  CHECK(shell.run(bench + "--engines graph").code == 2);
  CHECK(shell.read("s/index.csv") == "mine\n");
}

}  // namespace insanity::tests

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "insanity/dimacs.hpp"
#include "insanity/generate.hpp"
#include "puzzle/pair_graph.hpp"
#include "solve/exchange/exchange.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

std::string formula_text(const Puzzle& puzzle, const EncodeOptions& options) {
  std::ostringstream out;
  encode(out, puzzle, options);
  return out.str();
}

Result answer_for_one_cube(const std::string& output, FormulaFormat format) {
  std::istringstream in(output);
  return decode(parse("a b c d e f\n"), in, {.format = format});
}

Puzzle any_small_puzzle(Random& random, int sample, std::size_t most_cubes) {
  return small_puzzle(
      random, most_cubes,
      sample % 3 == 2 ? Shape::prism(3 + random.below(3), sample % 2 == 0) : Shape::cube());
}

}  // namespace

TEST_CASE("each format goes through a real solver, and agrees with brute force") {
  const Shell shell;
  Random random(1);
  for (const std::string solver :
       {"cadical {icnf}", "clasp {opb}", "clasp {wcnf}", "cbc {lp} solve solution {out}"}) {
    if (!shell.has_solver(solver)) continue;
    for (int sample = 0; sample < 45; ++sample) {
      const Puzzle puzzle = any_small_puzzle(random, sample, 5);
      const auto encoding = sample % 3 == 0 ? Encoding::pairs : Encoding::orientation;
      CAPTURE(solver, text_of(puzzle), sample);
      const Result result = solve(
          puzzle, {.engine = Engine::sat, .encoding = encoding, .solver = split_command(solver)});
      REQUIRE(result.status == (has_tower(puzzle) ? Status::solved : Status::unsolvable));
    }
  }
}

TEST_CASE("the optimum of the WCNF is the tallest partial tower") {
  const Shell shell;
  if (!shell.has_solver("clasp")) return;
  Random random(2);
  for (int sample = 0; sample < 60; ++sample) {
    const Puzzle puzzle = any_small_puzzle(random, sample, 5);
    const auto encoding = sample % 3 == 0 ? Encoding::pairs : Encoding::orientation;
    CAPTURE(text_of(puzzle), sample);
    shell.write("f", formula_text(puzzle, {.encoding = encoding, .format = FormulaFormat::wcnf}));
    std::istringstream answer(shell.run("clasp --quiet=0 f").out);
    const Result result =
        decode(puzzle, answer, {.encoding = encoding, .format = FormulaFormat::wcnf});
    REQUIRE(result.status != Status::unknown);
    REQUIRE((result.partial ? result.partial->cubes.size() : result.tower.size()) ==
            tallest_height(puzzle));
  }
  CHECK_HAS(
      shell.run("insanity solve instances/classroom-3.txt --solver 'clasp {wcnf}' --json").out,
      R"("height": 3, "left_out": [)");
}

TEST_CASE("the models of each encoding count what the docs say") {
  const Shell shell;
  if (!shell.has_solver("clasp")) return;
  const auto models = [&](const Puzzle& puzzle, const EncodeOptions& options) {
    shell.write("f", formula_text(puzzle, options));
    return std::stoull(shell.must("clasp -n 0 -q f | sed -n 's/^c Models *: //p'"));
  };
  Random random(3);
  for (int sample = 0; sample < 30; ++sample) {
    const Puzzle puzzle =
        sample % 6 == 0 ? generate({.family = Family::planted_balanced, .seed = random.next()})
                        : any_small_puzzle(random, sample, 3);
    const auto format = sample % 4 == 3 ? FormulaFormat::opb : FormulaFormat::cnf;
    const Shape& shape = puzzle.shape();
    const std::uint64_t arrangements = count_arrangements(puzzle);
    CAPTURE(text_of(puzzle), sample);
    CHECK(models(puzzle,
                 {.encoding = Encoding::orientation, .format = format, .break_symmetry = false}) ==
          arrangements);
    CHECK(models(puzzle, {.encoding = Encoding::orientation, .format = format}) *
              (shape.is_cube() ? 8 : shape.rotation_count()) ==
          arrangements);
    if (!shape.is_cube()) continue;
    shell.write("p", text_of(puzzle));
    const auto pairs =
        std::stoull(shell.must(R"(insanity count p --json | sed 's/.*"factor_pairs": "//')"));
    CHECK(models(puzzle, {.format = format, .break_symmetry = false}) == 2 * pairs);
    CHECK(models(puzzle, {.format = format}) * (PairGraph(puzzle).three_factors() ? 3 : 1) ==
          pairs);
  }
}

TEST_CASE("every way to turn the pieces is in just one part of the iCNF") {
  Random random(4);
  for (const Shape& shape : {Shape::cube(), Shape::prism(5)}) {
    const Puzzle puzzle = generate({.family = Family::balanced, .cubes = 40, .shape = shape});
    const auto parts =
        cut_formula(puzzle, {.encoding = Encoding::orientation, .parts = 50}, Budget());
    CHECK(parts.size() >= 50);
    for (int sample = 0; sample < 500; ++sample) {
      Tower turns(puzzle.cube_count());
      for (Rotation& turn : turns)
        turn = static_cast<Rotation>(random.below(shape.rotation_count()));
      const auto holds = [&](sat::Lit lit) {
        const std::size_t index = lit.variable() - 1;
        return (turns[index / shape.rotation_count()] == index % shape.rotation_count()) !=
               lit.negated();
      };
      REQUIRE(std::ranges::count_if(
                  parts, [&](const auto& part) { return std::ranges::all_of(part, holds); }) == 1);
    }
  }
}

TEST_CASE("solvers that give up in their own words, or with their own code, are understood") {
  const Shell shell;
  const auto solved_by = [&](const std::string& script, const std::string& format) {
    shell.write("solver", script + "\n");
    return shell.run("insanity solve instances/tick-7.txt --solver 'sh solver {" + format + "}'");
  };
  CHECK(solved_by("echo s TIMELIMIT", "opb").code == 3);
  CHECK(solved_by("echo s UNKNOWN; exit 40", "wcnf").code == 3);
  CHECK_HAS(solved_by("echo o 6; echo s SATISFIABLE; echo v 1 5 9; exit 40", "wcnf").out,
            "stacked 1 of 7");
  CHECK(solved_by("echo s UNSATISFIABLE; exit 40", "cnf").code == 2);
  CHECK(solved_by("echo s UNKNOWN; exit 50", "wcnf").code == 2);
  CHECK_HAS(solved_by("echo s SATISFIABLE", "opb").err, "--print-sol");
  CHECK_HAS(solved_by("head -n 1 $1 >&2; exit 9", "opb24").err, "intsize=");
  CHECK_HAS(solved_by("echo $1 >&2; exit 9", "opb16").err, "formula.opb\n");
}

TEST_CASE("solvers get paths that hold a placeholder as they are") {
  const Shell shell;
  if (!shell.has_solver("cadical")) return;
  shell.write("solver", "cadical \"$1\" > \"${2:-/dev/stdout}\"\n");
  for (const std::string command : {"sh solver", "sh solver {cnf} {out}"}) {
    CHECK(shell
              .run("mkdir -p '{out} {cnf}'; TMPDIR='{out} {cnf}' insanity solve "
                   "instances/tick-7.txt --solver '" +
                   command + "'")
              .code == 0);
  }
}

TEST_CASE("a solver named highs gets a result file and an LP, after the user's own options") {
  const Shell shell;
  shell.write("highs", R"(#!/bin/sh
echo "$1 $2 $3 ${5##*.}" > words
printf 'Model status\nTime limit reached\n' > "$4"
)");
  shell.must("chmod +x highs");
  CHECK(shell.run("insanity solve instances/tick-7.txt --solver './highs --options_file mine'")
            .code == 3);
  CHECK(shell.read("words") == "--options_file mine --solution_file lp\n");
}

TEST_CASE("solvers of integer programs have their nodes counted") {
  const Shell shell;
  if (!shell.has_solver("cbc")) return;
  const std::string result = shell.must(
      "insanity solve instances/tick-7.txt --solver 'cbc {lp} solve solution {out}' --stats "
      "--json");
  CHECK(nlohmann::json::parse(result).at("stats").at("nodes").is_number());
}

TEST_CASE("the answers of MIP and MaxSAT solvers are read, and never guessed at") {
  const auto status_of = [](const std::string& output, FormulaFormat format = FormulaFormat::lp) {
    return answer_for_one_cube(output, format).status;
  };
  const std::string columns = "x1 1\nx2 0\nx5   0.9999999 \t(obj:0)\nx9 1\n";
  CHECK(status_of("SCIP Status        : problem is solved [optimal solution found]\n" + columns) ==
        Status::solved);
  CHECK(status_of("solution status: infeasible\nno solution available\n") == Status::unsolvable);
  CHECK(status_of("SCIP Status        : solving was interrupted [time limit reached]\n") ==
        Status::unknown);
  CHECK(status_of("Model status\nOptimal\n\n# Columns 9\n" + columns +
                  "# Dual solution values\nx3 1\n") == Status::solved);
  CHECK(status_of("Model status\nTime limit reached\n\n# Primal solution values\nInfeasible\n") ==
        Status::unknown);
  CHECK(status_of("Solving report\n  Status            Infeasible\n") == Status::unsolvable);
  CHECK(status_of("s SATISFIABLE\nv x1 -x2 x5 x9\n", FormulaFormat::opb) == Status::solved);
  CHECK(status_of("o 0\ns OPTIMUM FOUND\nv 1000100011\n", FormulaFormat::wcnf) == Status::solved);
  CHECK(status_of("o 1\ns UNKNOWN\nv -1 0\n", FormulaFormat::wcnf) == Status::unknown);
  CHECK_HAS(error_of([&] { return status_of("Model status\nOptimal\nx1 0.5\n"); }), "not 0 or 1");
  CHECK_HAS(error_of([&] { return status_of("  Status            Optimal\n"); }),
            "--solution_file");
  CHECK_HAS(
      error_of([&] { return status_of("o 0\ns OPTIMUM FOUND\nv -1\n", FormulaFormat::wcnf); }),
      "not the optimum");
  CHECK_HAS(error_of([&] { return status_of("s UNSATISFIABLE\n", FormulaFormat::wcnf); }),
            "no wcnf");
}

}  // namespace insanity::tests

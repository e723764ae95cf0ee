#include <cmath>
#include <nlohmann/json.hpp>

#include "app/bench/csv.hpp"
#include "app/bench/statistics.hpp"
#include "insanity/generate.hpp"
#include "insanity/solve.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// As version 1 wrote it. The times double with each cube, and would be 16 s at the last size.
constexpr const char* first_csv =
    "puzzle,cubes,seed,engine,status,seconds,time_limit\n"
    "balanced 1,1,1,graph,solved,1.000000,10\n"
    "balanced 2,2,1,graph,unsolvable,2.000000,10\n"
    "balanced 3,3,1,graph,unsolvable,4.000000,10\n"
    "balanced 4,4,1,graph,unsolvable,8.000000,10\n"
    "balanced 5,5,1,graph,timeout,,10\n"
    "\"'=a,b.txt\",4,0,sat,unknown,,10\n";

}  // namespace

TEST_CASE("each engine counts its work, alike in every run") {
  const Puzzle puzzle = generate({.family = Family::balanced, .cubes = 10});
  for (const Engine engine : {Engine::backtrack, Engine::graph, Engine::sat}) {
    const Stats stats = solve(puzzle, {.engine = engine}).stats;
    const Stats again = solve(puzzle, {.engine = engine}).stats;
    const bool sat = engine == Engine::sat;
    CHECK((sat ? stats.conflicts : stats.nodes) > 0U);
    CHECK(stats.nodes.has_value() != sat);
    CHECK(stats.clauses.has_value() == sat);
    CHECK(stats.encoding_seconds.has_value() == sat);
    CHECK(stats.nodes == again.nodes);
    CHECK(stats.conflicts == again.conflicts);
    CHECK(stats.peak_memory_mb > 1.0);
  }
  const Shell shell;
  shell.must(
      "insanity generate --family balanced --cubes 20 -o p; insanity generate --family balanced "
      "--cubes 150 -o hard");
  const auto stats_of = [&](const std::string& flags) {
    return nlohmann::json::parse(shell.run("insanity solve --stats --json " + flags).out)
        .at("stats");
  };
  const auto outside = stats_of("p --solver cadical");
  CHECK(outside.at("conflicts") > 0);
  CHECK(outside.at("nodes").is_null());
  CHECK_HAS(shell.must("insanity encode p"),
            "p cnf " + outside.at("variables").dump() + " " + outside.at("clauses").dump());
  CHECK(stats_of("hard --engine backtrack --time-limit 0.5").at("nodes") > 0);
}

TEST_CASE("a quantile is known only where time-outs cannot change it") {
  const std::vector<bench::Observation> runs{{1}, {3}, {2}, {10, true}, {4}};
  CHECK(bench::quantile(runs, 0.75).value == 4);
  CHECK(!bench::quantile(runs, 0.75).censored);
  CHECK(bench::quantile(runs, 0.8).censored);
  // This one may have ended at any time after 1.5.
  const std::vector<bench::Observation> mixed{{1}, {1.5, true}, {5}};
  CHECK(bench::quantile(mixed, 0.5).censored);
  CHECK(std::abs(bench::wilson_interval(8, 10).low - 0.4902) < 0.001);
}

TEST_CASE("report reads the first CSV format, and refuses what is no such file") {
  const Shell shell;
  shell.write("old.csv", first_csv);
  const auto report = nlohmann::json::parse(shell.must("insanity report old.csv --json"));
  const auto& graph = report.at("engines").at(0);
  CHECK(graph.at("runs") == 5);
  CHECK(graph.at("decided") == 4);
  CHECK(graph.at("par2") == 7);
  CHECK(std::abs(graph.at("growth").get<double>() - 2) < 0.001);
  CHECK(report.at("engines").at(1).at("growth").is_null());
  CHECK(report.at("puzzles").at(4).at("engines").at(0).at("median").is_null());
  CHECK(report.at("puzzles").at(5).at("puzzle") == "=a,b.txt");
  CHECK_HAS(shell.must("insanity report old.csv"), "> 10.0 s");
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"p,1,1,sat,solved,,10\n", "f:8: a run that decided has no seconds"},
           {"p,1,1,sat,solved,nan,10\n", "'nan' is not a number"},
           {"p,1,1,sat,won,1,10\n", "'won' is not one of"},
           {"p,1,1,sat,solved,1\n", "it has 6 fields"}}) {
    CHECK_HAS(error_of([&, last = line] { return bench::read_csv(first_csv + last, "f"); }), cause);
  }
  CHECK_HAS(error_of([] { return bench::read_csv("R,G,B\n", "f"); }), "no column 'puzzle'");
}

TEST_CASE("a CSV that was saved with decimal commas reads and resumes as the original") {
  const Shell shell;
  const std::string bench = "insanity bench --sizes 5,6 --seeds 2 --engines graph --time-limit 9.5";
  shell.must(bench + " --csv runs.csv");
  const std::string report = shell.must("insanity report runs.csv --json");
  for (const std::string saving :
       {R"(tr , ';' | sed -E 's/;([0-9]+)[.]([0-9]+);/;\1,\2;/g; s/;9[.]5;/;9,5;/; s/$/\r/')",
        R"(sed -E 's/,([0-9]+)[.]([0-9]+),/,"\1,\2",/g; s/,9[.]5,/,"9,5",/')"}) {
    CAPTURE(saving);
    shell.must("cat runs.csv | " + saving + " > saved.csv");
    CHECK_HAS(shell.read("saved.csv"), "9,5");
    CHECK(shell.must("insanity report saved.csv --json") == report);
    shell.must(bench + " --csv saved.csv --resume");
    CHECK(shell.read("saved.csv") == shell.read("runs.csv"));
  }
  const std::string header = "puzzle;cubes;seed;engine;status;seconds;time_limit\n";
  CHECK(bench::read_csv(header + "a.b;1;1;sat;solved;5,2E-05;10\n", "f").records.at(0).seconds ==
        5.2e-5);
  for (const std::string row :
       {"p;1;1;sat;solved;0.5;1,250", "p;1;1;sat;solved;1.250,5;9", "p;1,000;1;sat;solved;1;9"}) {
    CHECK_HAS(error_of([&] { return bench::read_csv(header + row + "\n", "f"); }), "f:2: ");
  }
}

TEST_CASE("a compressed CSV is whole after a kill, and resumes") {
  const Shell shell;
  shell.write("gated",
              "touch waiting; while test -e gate; do sleep 0.05; done; exec cadical \"$1\"\n");
  const std::string bench =
      "insanity bench --sizes 5 --seeds 3 --engines graph,backtrack --solver 'sh gated' --csv "
      "runs.csv.xz --resume";
  shell.must("touch gate; " + bench +
             " & until test -e waiting; do sleep 0.05; done; "
             "kill -KILL $!; until test -z \"$(ls tmp)\"; do sleep 0.05; done; rm gate; "
             "xzcat runs.csv.xz > before");
  shell.must(bench + " && xz -dk runs.csv.xz");
  CHECK(shell.must("grep -cFxf before runs.csv; grep -c ,solved, runs.csv") == "3\n9\n");
  CHECK(shell.read("runs.csv.xz").size() < shell.read("runs.csv").size());
}

TEST_CASE("bench shows a time-out as one, and records what it gives up") {
  const Shell shell;
  const std::string table = shell.must(
      "insanity bench --family balanced --sizes 4,150,160 --seeds 1 --engines sat:pairs,graph "
      "--solver cadical --give-up --time-limit 0.4 --csv runs.csv --plot runs.svg");
  CHECK_HAS(table, "cadical:pairs");
  CHECK_HAS(table, "balanced 150  time-out");
  CHECK_HAS(shell.read("runs.csv"), "balanced 150,150,1,graph,timeout,,0.4,");
  CHECK_HAS(shell.read("runs.csv"), "balanced 160,160,1,graph,skipped,,0.4,");
  CHECK(shell.must("wc -l < runs.csv") == "10\n");
  CHECK_HAS(shell.read("runs.svg"), "median seconds (log scale)");
  CHECK(nlohmann::json::parse(shell.must("insanity report runs.csv --json"))["engines"][0]["par2"] >
        0.53);
  CHECK_HAS(shell.run("insanity bench --plot x.pdf").err, "writes SVG");
  CHECK_HAS(shell.run("insanity bench --csv x -o ./x").err, "different files");
}

TEST_CASE("bench stops when a solver disagrees, and goes on when one crashes") {
  const Shell shell;
  shell.write("naysayer", "echo s UNSATISFIABLE; exit 20\n");
  shell.write("liar", "echo s SATISFIABLE; echo v 1 0; exit 10\n");
  shell.write("crasher", "kill -SEGV $$\n");
  shell.write("glutton", "echo out of memory >&2; exit 1\n");
  const std::string bench =
      "insanity bench --sizes 5 --seeds 2 --engines graph --csv runs.csv --overwrite --solver ";
  const Outcome outcome = shell.run(bench + "'sh naysayer'");
  CHECK(outcome.code == 4);
  CHECK_HAS(outcome.err, "disagree");
  CHECK_HAS(shell.read("runs.csv"), "graph,solved");
  CHECK(shell.run("insanity report runs.csv").code == 4);
  CHECK(shell.run(bench + "'sh liar'").code == 4);
  CHECK(shell.run(bench + "no-such-solver").code == 2);
  CHECK(
      shell.run("insanity solve instances/tick-7.txt --cross-check --solver 'sh naysayer'").code ==
      4);
  CHECK_HAS(shell.run(bench + "'sh crasher' --solver 'sh glutton'").err, "4 runs failed");
  CHECK(shell.must("cut -d, -f5 runs.csv | xargs") ==
        "status solved crash memout solved crash memout\n");
}

TEST_CASE("a bench that is killed resumes to a complete CSV without duplicates") {
  const Shell shell;
  // The solver holds its runs up while there is a gate.
  shell.write("gated",
              "echo >> waiting; while test -e gate; do sleep 0.05; done; exec cadical \"$1\"\n");
  const std::string bench =
      "insanity bench --sizes 5,6 --seeds 3 --engines graph,backtrack --solver 'sh gated' --jobs 2 "
      "--csv runs.csv --resume";
  shell.must(
      "touch gate; " + bench +
      " & until test \"$(cat runs.csv waiting | wc -l)\" = 7; do sleep 0.05; done; kill -KILL $!; "
      "until test -z \"$(ls tmp)\"; do sleep 0.05; done; rm gate; cp runs.csv before; "
      "printf 'planted 5,5,' >> runs.csv");
  CHECK_HAS(shell.run(bench).err, "cut off");
  CHECK(shell.read("runs.csv").starts_with(shell.read("before")));
  CHECK(shell.must("grep -c ,solved, runs.csv; cut -d, -f1-4 runs.csv | sort -u | wc -l") ==
        "18\n19\n");
  const std::string whole = shell.read("runs.csv");
  shell.must(bench);
  for (const std::string change :
       {" --time-limit 5", " --threads 2", " --family uniform", " --first-seed 2"}) {
    const Outcome refused = shell.run(bench + change);
    CHECK(refused.code == 2);
    CHECK_HAS(refused.err, "another experiment");
  }
  CHECK(shell.read("runs.csv") == whole);
  CHECK(nlohmann::json::parse(shell.must(
            "cat before runs.csv | insanity report - --json"))["engines"][0]["runs"] == 6);
  shell.must("insanity bench --family formula --sizes 5 --engines graph --csv formula.csv");
  CHECK_HAS(shell
                .run("insanity bench --family formula --constant e --sizes 5 --engines graph --csv "
                     "formula.csv --resume")
                .err,
            "another puzzle");
}

TEST_CASE("saved puzzles and formulas have the status that the CSV gives them") {
  const Shell shell;
  shell.must(
      "insanity bench --family uniform --sizes 8 --colors 8,+2,2x --seeds 2 --engines "
      "graph,sat:orientation --save suite --csv runs.csv");
  const bench::Records records = bench::read_csv(shell.read("runs.csv"), "runs").records;
  REQUIRE(records.size() == 12);
  CHECK(records.front().status == bench::Outcome::unsolvable);
  CHECK(records.back().status == bench::Outcome::solved);
  CHECK(records.back().colors == 16U);
  for (const bench::Record& record : records) {
    const std::string folder = record.engine == "graph" ? "suite/" : "suite/orientation/";
    const std::string cnf = folder + record.file.substr(0, record.file.size() - 3) + "cnf";
    CHECK_HAS(shell.read(cnf), record.puzzle_hash);
    CHECK_HAS(shell.must("insanity encode suite/" + record.file), record.puzzle_hash);
    CHECK(shell.run("cadical " + cnf).code == (record.status == bench::Outcome::solved ? 10 : 20));
  }
  for (const std::string kind : {"scaling", "cactus", "scatter", "transition"}) {
    shell.must("insanity report runs.csv --plot p.svg --title '<T>' --label 'graph=<b>' --kind " +
               kind);
    const std::string svg = shell.read("p.svg");
    CHECK_HAS(svg, "&#60;T&#62;");
    CHECK_HAS(svg, kind == "transition" ? "share solvable" : "&#60;b&#62;");
    CHECK(svg.find("nan") == std::string::npos);
  }
}

}  // namespace insanity::tests

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/bench/csv.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

constexpr const char* first_columns = "puzzle,cubes,seed,engine,status,seconds,time_limit\n";

/// Two engines on twelve puzzles. The intervals that the tests expect of its pairs are SciPy's.
std::string paired_runs() {
  struct Row {
    int cubes;
    /// 0 is a time-out.
    std::array<double, 2> seconds;
    bool solved = false;
  };
  const std::vector<Row> rows{{10, {.02, .05}, true}, {10, {.03, .02}},       {10, {.025, .11}},
                              {20, {.21, .9}},        {20, {.08, .35}, true}, {20, {.33, 2.4}},
                              {30, {1.9, 0}},         {30, {.7, 6.5}, true},  {30, {3.1, 0}},
                              {40, {0, 0}},           {40, {8.2, 0}},         {40, {0, 9.5}, true}};
  std::string csv = first_columns;
  for (int seed = 0; const auto& [cubes, times, solved] : rows) {
    for (char engine = 'a'; const double seconds : times) {
      const std::string end = fmt::format("{},{}", solved ? "solved" : "unsolvable", seconds);
      csv += fmt::format("balanced {0},{0},{1},{2},{3},10\n", cubes, seed, engine++,
                         seconds == 0 ? "timeout," : end);
    }
    ++seed;
  }
  return csv;
}

nlohmann::json report_of(const Shell& shell, const std::string& arguments) {
  return nlohmann::json::parse(shell.must("insanity report --json " + arguments));
}

bool is_near(const nlohmann::json& number, double expected, double share = 2e-4) {
  return std::abs((number.get<double>() / expected) - 1) < share;
}

}  // namespace

TEST_CASE("scores, pairs and growth have the values that were worked out elsewhere") {
  const Shell shell;
  shell.write("runs.csv", paired_runs());
  const auto report = report_of(shell, "runs.csv --compare a,b --compare b,a");
  CHECK(report["warnings"].empty());
  CHECK(is_near(report["engines"][0]["par2"], 4.549583));
  const auto& slower = report["engines"][1];
  CHECK(is_near(slower["par2"], 8.319167));
  // Its medians are 0.05 and 0.9, and then unknown.
  CHECK(is_near(slower["growth"], std::pow(0.9 / 0.05, 0.1)));
  CHECK(slower["growth_sizes"].dump() == "[10,20]");
  CHECK(slower["growth_runs"] == 6);
  CHECK(slower["growth_censored"] == 0);

  const auto& pair = report["comparisons"][0];
  CHECK(pair["first"] == "a");
  CHECK(pair["puzzles"] == 12);
  CHECK(pair["wins"] == 9);
  CHECK(pair["losses"] == 2);
  CHECK(pair["undecided"] == 5);
  CHECK(is_near(pair["speedup"], 3.688338));
  CHECK(is_near(pair["interval"][0], 1.659591));
  CHECK(is_near(pair["interval"][1], 8.197104));
  CHECK(is_near(report["comparisons"][1]["speedup"], 1 / 3.688338));
  CHECK_HAS(shell.must("insanity report runs.csv --compare a,b | tr -s ' '"),
            "a against b 12 9 2 3.69 1.66 to 8.20 5 timed out");
  for (const std::string wrong : {"a", "a,a", "a,c"})
    CHECK_HAS(shell.run("insanity report runs.csv --compare " + wrong).err, "two of 'a', 'b'");
}

TEST_CASE("time-outs cannot make the faster engine look slower") {
  const Shell shell;
  shell.write("runs.csv", std::string(first_columns) +
                              "p,4,0,a,solved,2,64\np,4,0,b,solved,1,64\n"
                              "q,4,0,a,solved,2,64\nq,4,0,b,timeout,,64\n"
                              "r,4,0,a,timeout,,64\nr,4,0,b,timeout,,64\n");
  const std::string flags = "runs.csv --compare a,b --compare b,a";
  const auto pairs = report_of(shell, flags)["comparisons"];
  CHECK(is_near(pairs[0]["speedup"], 0.5));
  CHECK(is_near(pairs[0]["speedup_at_least"], 4));
  CHECK(pairs[0]["speedup_at_most"].is_null());
  CHECK(is_near(pairs[1]["speedup_at_most"], 0.25));
  CHECK(shell.must("insanity report " + flags + " | grep -o '[<>] [0-9.]*$'") ==
        "> 4.00\n< 0.250\n");
}

TEST_CASE("a puzzle's answer comes from any engine, and splits the groups that have both") {
  const Shell shell;
  shell.write("runs.csv", paired_runs());
  const auto whole = report_of(shell, "runs.csv --compare a,b");
  const auto unsolvable = report_of(shell, "runs.csv --compare a,b --verdict unsolvable");
  for (const auto& pair :
       {unsolvable["comparisons"][0], whole["comparisons"][0]["by_verdict"][1]}) {
    CHECK(pair["puzzles"] == 7);
    CHECK(is_near(pair["speedup"], 3.092221));
    CHECK(is_near(pair["interval"][1], 16.477194));
  }
  const auto& split = whole["puzzles"][1]["engines"][0]["by_verdict"];
  CHECK(split[0]["median"] == 0.08);
  CHECK(split[1]["median"] == 0.27);
  CHECK(unsolvable["puzzles"][1]["engines"][0]["by_verdict"].empty());
  // Its time-out on a puzzle that only the other engine solved still counts.
  const auto solved = report_of(shell, "runs.csv --verdict solved --engine a")["engines"][0];
  CHECK(solved["runs"] == 4);
  CHECK(is_near(solved["par2"], (0.02 + 0.08 + 0.7 + 20) / 4));
  CHECK_HAS(shell.run("insanity report runs.csv --verdict solved").err, "1 puzzle with no known");
  CHECK_HAS(shell.must("insanity report runs.csv | tr -s ' '"),
            " unsolvable 2/2 0 240.0 ms 270.0 ms");
  CHECK(shell.run("insanity report runs.csv --verdict timeout").code == 2);
}

TEST_CASE("report says how the runs differ, and compares on what all engines ran") {
  const Shell shell;
  shell.write("runs.csv", std::string(first_columns) +
                              "p,4,0,\"x,y\",solved,8,10\nq,4,0,\"x,y\",solved,1,10\n"
                              "r,4,0,\"x,y\",solved,3,10\ns,4,0,\"x,y\",solved,2,10\n"
                              "p,4,0,z,timeout,,5\nq,4,0,z,solved,4,5\ns,4,0,z,skipped,,5\n");
  const Outcome outcome = shell.run("insanity report runs.csv --plot cactus.svg");
  CHECK_HAS(outcome.err, "x,y ran 4, z ran 3, and --common keeps the 3");
  CHECK_HAS(outcome.err, "time limit: 10 s for x,y; 5 s for z");
  CHECK_HAS(outcome.out, "on the 3 that all ran");
  CHECK_HAS(shell.read("cactus.svg"), "of the 3 that all ran (the runs differ in time limit");
  const auto report = report_of(shell, "runs.csv --compare x,y,z");
  CHECK(report["warnings"].size() == 2);
  CHECK(is_near(report["engines"][0]["common_par2"], 11.0 / 3));
  CHECK(is_near(report_of(shell, "runs.csv --common")["engines"][0]["par2"], 11.0 / 3));
  // Eight seconds do not beat a time-out at five.
  const auto& pair = report["comparisons"][0];
  CHECK(pair["puzzles"] == 2);
  CHECK(pair["wins"] == 1);
  CHECK(pair["skipped"] == 1);
  CHECK(pair["interval"].is_null());

  // Puzzles are told by their hashes, and not by their names.
  const std::string bench = "insanity bench --engines ";
  shell.must("cp instances/tick-7.txt f; cp f g; " + bench + "graph f --csv 1.csv; " + bench +
             "cover g --threads 2 --csv 2.csv; cp instances/mutando.txt f; " + bench +
             "cover f --csv 3.csv");
  const auto moved = report_of(shell, "1.csv 2.csv --compare graph,cover");
  CHECK(moved["comparisons"][0]["puzzles"] == 1);
  CHECK_HAS(moved["warnings"].dump(), "1 thread for graph; 2 threads for cover");
  CHECK(report_of(shell, "1.csv 3.csv --compare graph,cover")["comparisons"][0]["puzzles"] == 0);
  CHECK(shell.run("insanity report 1.csv 3.csv --common").code == 2);
}

TEST_CASE("engines that disagree get no report") {
  const Shell shell;
  shell.write("runs.csv", paired_runs() + "balanced 10,10,0,liar,unsolvable,1,10\n");
  const Outcome outcome = shell.run("insanity report runs.csv --min-cubes 20 --verdict solved");
  CHECK(outcome.code == 4);
  CHECK(outcome.out.empty());
  CHECK_HAS(outcome.err,
            "disagree on balanced 10, seed 0: a says solved, but liar says unsolvable");
  CHECK_HAS(report_of(shell, "runs.csv --engine a --engine b")["warnings"].dump(), "disagree");
  shell.must("head -n -1 runs.csv > 1.csv; sed -n '1p;$p' runs.csv > 2.csv");
  CHECK_HAS(report_of(shell, "1.csv 2.csv")["warnings"].dump(),
            "unless two puzzles have that name");
}

TEST_CASE("a run records its CPU time, its host and its solver's version") {
  const Shell shell;
  shell.write("sleeper", "echo c Sleeper version 7.1; sleep 30\n");
  shell.must(
      "insanity bench --family balanced --sizes 150 --seeds 1 --engines graph,sat:pairs:cadical "
      "--solver 'cadical -q' --solver 'sh sleeper' --time-limit 1 --csv runs.csv");
  const std::string csv = shell.read("runs.csv");
  CHECK_HAS(csv, ",version,csv_version,cpu_seconds,host,solver_version,build\n");
  const bench::Records runs = bench::read_csv(csv, "runs").records;
  REQUIRE(runs.size() == 4);
  CHECK_HAS(runs[0].solver_version, "insanity ");
  CHECK_HAS(runs[1].solver_version, "CaDiCaL ");
  CHECK(runs[2].solver_version + "\n" == shell.must("cadical --version"));
  CHECK(runs[3].solver_version == "7.1");
  CHECK(runs[2].cpu_seconds > runs[3].cpu_seconds);
  CHECK_HAS(runs[0].host + "\n", shell.must("uname -srm"));
  // No cut in the last line gives a wrong value.
  for (std::size_t size = csv.rfind('\n', csv.size() - 2) + 2; size < csv.size(); ++size) {
    const auto [kept, torn, other_column] = bench::read_csv(csv.substr(0, size), "runs");
    CHECK((torn || kept.back().build == runs[3].build));
  }
}

TEST_CASE("CSVs of versions 2 and 3 open whole, and are not taken for this build's") {
  const Shell shell;
  const std::string header =
      "puzzle,cubes,seed,engine,status,seconds,time_limit,threads,family,colors,color_rule,"
      "nodes,decisions,conflicts,propagations,peak_memory_mb,variables,clauses,"
      "encoding_seconds,solving_seconds,puzzle_hash,file,note,version,csv_version";
  const std::string run =
      "\nplanted 5,5,1,graph,solved,0.000661,10,1,planted,5,,4,,,,12.363300,,,,,2c79666065bc8421,,,"
      "0.2.0,";
  shell.write("2.csv", header + run + "2\n");
  shell.write("3.csv", header + ",cpu_seconds,host,solver_version" + run + "3,0.01,x,\"\"\n");
  const std::string bench = "insanity bench --sizes 5 --seeds 2 --engines graph --resume --csv ";
  shell.must(bench + "4.csv");
  for (const std::string old : {"2.csv", "3.csv"}) {
    const auto report = report_of(shell, old + " 4.csv");
    CHECK(report["engines"][0]["engine"] == "graph@0.2.0");
    CHECK(report["engines"][0]["par2"] == 0.000661);
    CHECK(report["engines"][1]["runs"] == 2);
    CHECK_HAS(shell.run(bench + old).err, "another build (0.2.0, and this is ");
  }
  CHECK(shell.read("2.csv") == header + run + "2\n");
}

}  // namespace insanity::tests

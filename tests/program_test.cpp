#include <nlohmann/json.hpp>

#include "sat/linked_solver.hpp"
#include "tests/support/fault_shell.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {

TEST_CASE("solve prints the documented JSON and exit codes") {
  const Shell shell;
  const auto solved = nlohmann::json::parse(
      shell.must("insanity solve instances/parker-1967.txt --json --engine sat"));
  CHECK(solved.at("status") == "solved");
  CHECK(solved.at("cubes") == 4);
  CHECK(solved.at("colors") == 4);
  CHECK(solved.at("engine") == "sat");
  CHECK(solved.at("seconds").is_number());
  CHECK(solved.at("tower").at(3).at("cube") == 4);

  const Outcome refuted = shell.run("insanity solve instances/classroom-3.txt --json");
  CHECK(refuted.code == 1);
  CHECK(nlohmann::json::parse(refuted.out).contains("reason"));
  CHECK_FALSE(nlohmann::json::parse(refuted.out).contains("tower"));

  shell.must("insanity generate --family balanced --cubes 150 -o hard.txt");
  CHECK(shell.run("insanity solve hard.txt --time-limit 0.1").code == 3);
  CHECK(shell.run("insanity solve hard.txt --time-limit 0.1 --sat-exit-codes").code == 0);
  CHECK(shell.run("insanity solve instances/tick-7.txt --sat-exit-codes").code == 10);
  CHECK(shell.run("insanity solve instances/classroom-3.txt --sat-exit-codes").code == 20);
}

TEST_CASE("verify accepts a tower for its own puzzle only") {
  const Shell shell;
  shell.must("insanity solve instances/classroom-1.txt --json -o tower.json");
  CHECK(shell.run("insanity verify instances/classroom-1.txt tower.json").code == 0);
  CHECK(shell.run("insanity verify instances/classroom-2.txt tower.json").code == 1);
  CHECK(shell.run("echo '{' | insanity verify instances/classroom-1.txt -").code == 2);
}

TEST_CASE("a terminal gets a short, colored table, unless NO_COLOR is set") {
  const Shell shell;
  const std::string on_terminal =
      "TERM=xterm script -qec 'insanity solve instances/planted-1000.txt' /dev/null";
  const std::string colored = shell.must("NO_COLOR= " + on_terminal);
  CHECK_HAS(colored, "\x1b[48;5;");
  CHECK_HAS(colored, "980 rows left out; -o FILE");
  CHECK(shell.must("NO_COLOR=1 " + on_terminal).find("\x1b[48") == std::string::npos);
  CHECK(shell.must("insanity solve instances/planted-1000.txt | grep -c '^ *[0-9][0-9 ]*$'") ==
        "1000\n");
}

TEST_CASE("a long search shows percent done") {
  const Shell shell;
  shell.must("insanity generate --family balanced --cubes 150 > p");
  const Outcome outcome = shell.run(signaled(
      "insanity solve p --engine graph --progress --time-limit 60", "TERM", "grep -q % log"));
  CHECK_HAS(outcome.err, "searching factors: ");
  CHECK_HAS(outcome.err, "%");
}

TEST_CASE("every command has help with an example") {
  const Shell shell;
  const std::string commands =
      shell.must(R"(insanity --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p')");
  CHECK_HAS(commands, "solve\n");
  shell.write("commands", commands);
  shell.must(
      "for command in $(cat commands); do insanity $command --help | grep -A1 ^Example | grep -q "
      "insanity; done");
  CHECK_HAS(shell.must("insanity --version"), sat::backend_name());
}

TEST_CASE("help is grouped, and wraps between words at any width") {
  const Shell shell;
  CHECK_HAS(shell.must("insanity --help"), "\nWork with other solvers:\n  encode ");
  for (const std::string command : {"", "solve", "bench", "draw"}) {
    const std::string help = "insanity " + command + " --help";
    const std::string words = help + R"( | tr -s ' \n' '\n' | sed '/^[\]$/d')";
    CAPTURE(command);
    CHECK(std::stoi(shell.must("unset COLUMNS; " + help + " | wc -L")) <= 80);
    CHECK(std::stoi(shell.must("COLUMNS=60 " + help + " | wc -L")) <= 60);
    CHECK(shell.must("COLUMNS=60 " + words) == shell.must("COLUMNS=100 " + words));
  }
}

TEST_CASE("bad usage gets exit 2 and its cause") {
  const Shell shell;
  shell.write("p", "front back left right top bottom\na b c d e f\n");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "a command is needed"},
           {"slove p", "'slove' is not a command; see 'insanity --help'"},
           {"explain p --shape cube", "--shape"},
           {"solve", "FILE is required"},
           {"solve p p", "not expected"},
           {"solve p --fast", "--fast"},
           {"solve p --engine magic", "not one of auto, sat"},
           {"solve p --without 'local search,magic'", "--without: 'magic' is not one of"},
           {"solve p --without sat --engine graph", "--without leaves methods out of auto"},
           {"solve p --seed 1 --seed 2", "--seed"},
           {"solve p --time-limit nan", "'nan' is not a number above 0"},
           {"solve p --threads 0", "not a whole number from 1"},
           {"solve p --shard 4/3", "--shard"},
           {"solve p --shard 1/2 --engine sat", "graph engine"},
           {"solve p --engine graph --solver cadical", "--solver has no use without --engine sat"},
           {"solve p --faces top,bottom", "is missing"},
           {"solve p -o p", "would destroy it"},
           {"solve p -o no/such/folder", "cannot write no/such/folder"},
           {"solve absent", "cannot read absent: No such file"},
           {"solve tmp", "Is a directory"},
           {"verify - - < p", "only one input"},
           {"generate --cubes -1", "'-1' is not a whole number"},
           {"generate --cubes 1e3", "'1e3' is not a whole number"},
           {"generate --cubes 10000001", "to 10000000"},
           {"estimate p --engine sat", "graph and backtrack"},
           {"bench --engines graph:pairs", "only sat"}}) {
    CAPTURE(command);
    const Outcome outcome = shell.run("insanity " + command);
    CHECK(outcome.code == 2);
    CHECK(outcome.out.empty());
    CHECK_HAS(outcome.err, cause);
  }
  CHECK(shell.must("insanity generate --cubes 010 | wc -l") == "11\n");
}

TEST_CASE("the GNU parallel recipe runs just the shards that are missing") {
  const Shell shell;
  const std::string recipe = shell.must(
      "sed -n '/^insanity merge.*--pending/,/^insanity merge/p' instances/../docs/shards.md");
  // While `trap` exists, shard 3 waits forever to read its puzzle, and is killed there.
  shell.must(
      "mkdir bin; mkfifo trap; insanity generate --family balanced --cubes 50 -o puzzle.txt");
  shell.write("bin/insanity", R"sh(#!/bin/bash
PATH=${PATH#*:}
[ "$1" = solve ] || exec insanity "$@"
echo "$4" >> ran
[[ $4 = 3/8 && -e trap ]] && exec timeout -s KILL 0.5 insanity solve trap "${@:3}"
exec insanity "$@"
)sh");
  const auto expect = [&](const std::string& change, int code, const std::string& ran) {
    CAPTURE(change);
    CHECK(shell.run(change + "; : > ran; PATH=$PWD/bin:$PATH; " + recipe).code == code);
    CHECK(shell.must("sort ran | cut -d / -f 1 | xargs") == ran + "\n");
  };
  expect("chmod +x bin/insanity", 3, "1 2 3 4 5 6 7 8");
  expect("rm trap", 1, "3");
  expect("true", 1, "");
  expect("rm shard-5.json; echo '{' > shard-7.json", 1, "5 7");
  expect("cp instances/planted-balanced-50.txt puzzle.txt", 0, "1 2 3 4 5 6 7 8");
  expect("true", 0, "");
}

}  // namespace insanity::tests

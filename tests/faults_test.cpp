#include <unistd.h>

#include "tests/support/fault_shell.hpp"

namespace insanity::tests {

TEST_CASE("a signal ends the run as unknown, and harms no file") {
  const FaultShell shell;
  shell.expect(signaled("insanity solve hard.txt --progress --json", "INT", "test -s log"), 3,
               R"("reason": "the run was interrupted")");
  shell.expect(
      signaled("insanity solve hard.txt --progress --engine sat -o old", "TERM", "test -s log"), 3,
      "keeps what it had");
  shell.expect(
      signaled("mkfifo stuck; insanity encode stuck -o old", "TERM", "ls .insanity-* > /dev/null"),
      3, "interrupted");
}

TEST_CASE("an interrupted bench keeps its finished rows") {
  const FaultShell shell;
  shell.expect(
      signaled(
          "insanity bench --family balanced --sizes 5,150 --seeds 2 --engines graph --csv runs.csv",
          "INT", "grep -q 'run 3' log"),
      3, "interrupted after 2 finished runs");
  CHECK(shell.must("grep -c '^balanced 5,' runs.csv") == "2\n");
}

TEST_CASE("a failed write is an error, and harms no file") {
  const FaultShell shell;
  shell.expect("insanity encode hard.txt > /dev/full", 2,
               "cannot write standard output: No space left");
  shell.expect("insanity solve instances/tick-7.txt -o /dev/full", 2,
               "cannot write /dev/full: No space left");
  shell.expect("ulimit -f 8; insanity encode hard.txt -o old", 2,
               "cannot write old: File too large");
  shell.expect("ulimit -f 8; insanity solve hard.txt --solver cadical", 2, "cannot write");
  shell.expect("echo junk | insanity solve - -o old", 2, "standard input");
}

TEST_CASE("a closed pipe ends the program quietly") {
  const Outcome outcome =
      Shell().run("set -o pipefail; insanity generate --cubes 50000 | head -n 1");
  CHECK(outcome.code == 141);
  CHECK(outcome.err.empty());
}

TEST_CASE("output to a file that is open already adds to it") {
  const FaultShell shell;
  shell.must("ln -s /dev/stderr link; insanity generate -o puzzle");
  for (const std::string target : {"/dev/stdout", "/dev/stderr", "/dev/fd/1", "/proc/self/fd/2",
                                   "/dev/fd/7", "/proc/$$/fd/8", "link", "log"}) {
    CAPTURE(target);
    shell.must("echo before > log; exec 8>> log; insanity generate -o " + target +
               " >> log 2>&1 7>> log 8>&-; echo after >&8");
    CHECK(shell.read("log") == "before\n" + shell.read("puzzle") + "after\n");
  }
  shell.must("{ echo before >&7; insanity generate -o /dev/fd/7; echo after >&7; } 7> log");
  CHECK(shell.read("log") == "before\n" + shell.read("puzzle") + "after\n");
  shell.expect("insanity show - -o old < old", 2, "old is an input");
}

TEST_CASE("a replaced file keeps its owner and its permissions") {
  const Shell shell;
  shell.must("echo old > file; chmod 646 file");
  if (geteuid() == 0) shell.must("chown 12345:23456 file");
  const std::string access = shell.must("stat -c %u:%g:%a file");
  shell.must("insanity generate --cubes 9 -o file");
  CHECK(shell.must("stat -c %u:%g:%a file") == access);
  if (geteuid() != 0) return;
  // Without the right to give a file away, the program must write into the old one.
  shell.must("setpriv --bounding-set=-chown insanity generate -o file");
  CHECK(shell.must("stat -c %u:%g:%a file") == access);
  CHECK(shell.read("file") == shell.must("insanity generate"));
  CHECK(shell.must("ls -A") == "file\ninstances\ntmp\n");
}

TEST_CASE("a solver that gives up in its own way leaves the puzzle undecided") {
  const FaultShell shell;
  for (const std::string script : {"echo s UNKNOWN; exit 1", "echo timeout", "echo unknown",
                                   "exec timeout 0.1 sleep 100", "kill -XCPU $$"}) {
    shell.write("solver", "ulimit -c 0; " + script + "\n");
    shell.expect("insanity solve hard.txt --solver 'sh solver'", 3, "stopped without an answer");
  }
  shell.write("solver", "echo s UNKNOWN; echo bad option >&2; exit 65\n");
  shell.expect("insanity solve hard.txt --solver 'sh solver'", 2, "it said: bad option");
  if (!shell.has_solver("clasp")) return;
  shell.expect("insanity solve hard.txt --solver 'clasp --time-limit=1'", 3, "without an answer");
}

TEST_CASE("a solver, its children and its files end with the program, however that ends") {
  const FaultShell shell;
  shell.write("solver", "sleep 1000 & echo $! > child; wait\n");
  const std::string all_gone =
      "timeout 60 sh -c 'while grep -qs ^State:.[RS] /proc/$(cat child)/status || ls tmp | grep -q "
      ".; do sleep 0.02; done'";
  for (const auto& [signal, code] : {std::pair("QUIT", 131), {"KILL", 137}, {"TERM", 3}}) {
    CAPTURE(signal);
    const std::string solve = "insanity solve instances/tick-7.txt --solver 'sh solver'";
    CHECK(shell.run("ulimit -c 0; rm -f child; " + signaled(solve, signal, "test -s child")).code ==
          code);
    CHECK(shell.run(all_gone).code == 0);
  }
  shell.expect("ulimit -c 0; " +
                   signaled("insanity solve hard.txt -o old", "QUIT", "ls .insanity-* > /dev/null"),
               131, "");
}

TEST_CASE("a stored result counts only for its own puzzle") {
  const FaultShell shell;
  shell.write("two", "b b a b a a\nb a a b a b\n");
  shell.expect("insanity solve two --faces pairs --shard 1/1 --json -o shard", 3, "");
  shell.expect("insanity merge two shard --faces pairs", 1, "unsolvable");
  for (const std::string flags : {"--shape prism:6", "--shape prism:6 --no-flip", "--faces ring"})
    shell.expect("insanity merge two shard " + flags, 2, "a result for another puzzle");

  // Their puzzles are of one size, and only the second formula has a solution.
  shell.write("no.cnf", "p cnf 1 2\n1 0\n-1 0\n");
  shell.write("yes.cnf", "p cnf 1 2\n1 0\n1 0\n");
  shell.expect("insanity reduce --from cnf no.cnf | insanity solve - --json > no", 1, "");
  shell.expect("insanity lift --from cnf no.cnf no", 0, "s UNSATISFIABLE");
  shell.expect("insanity lift --from cnf yes.cnf no", 2, "no result for the puzzle");
}

TEST_CASE("results that version 1 stored still open") {
  const FaultShell shell;
  shell.write(
      "1", R"({"status": "unknown", "cubes": 4, "colors": 4, "engine": "graph", "seconds": 0.000302,
 "shard": {"index": 1, "of": 2, "exhausted": true, "puzzle_hash": "2604441ff2385c9f",
 "partition": "dbd238973a2b148b"},
 "reason": "shard 1 of 2 holds no tower; 'merge' gives the whole verdict"})");
  shell.write(
      "2", R"({"status": "unknown", "cubes": 4, "colors": 4, "engine": "graph", "seconds": 0.000170,
 "shard": {"index": 2, "of": 2, "exhausted": true, "puzzle_hash": "2604441ff2385c9f",
 "partition": "dbd238973a2b148b"},
 "reason": "shard 2 of 2 holds no tower; 'merge' gives the whole verdict"})");
  shell.expect("insanity merge instances/classroom-3.txt 1 2", 1, "in 2 shards");
  shell.write("no.cnf", "p cnf 1 2\n1 0\n-1 0\n");
  shell.write("no", R"({"status": "unsolvable", "cubes": 13, "colors": 13, "reason": "none"})");
  shell.expect("insanity lift --from cnf no.cnf no", 0, "this was not checked");
}

TEST_CASE("a misbehaving solver is reported as that, and never as unsolvable") {
  const FaultShell shell;
  const auto with_solver = [&](const std::string& script) {
    shell.write("solver", script + "\n");
    return std::string("insanity solve instances/tick-7.txt --solver 'sh solver'");
  };
  shell.expect("insanity solve hard.txt --solver absent", 2, "cannot start 'absent': No such file");
  shell.expect(with_solver("echo s UNSATISFIABLE; kill -SEGV $$"), 2, "killed by signal 11");
  shell.expect(with_solver("echo hello"), 2, "no usable answer");
  shell.expect(with_solver("echo no license >&2; exit 20"), 2,
               "gave no answer; it said: no license");
  shell.expect(with_solver("echo s UNSATISFIABLE; exit 10"), 2, "contradicts its answer");
  shell.expect(with_solver("echo s SATISFIABLE; echo v 1 2 3 0; exit 10"), 4, "gave a false model");
  shell.expect(with_solver("echo s UNKNOWN"), 3, "stopped without an answer");

  const std::string hanging = with_solver("sleep 1000");
  shell.expect(hanging + " --time-limit 0.3", 3, "time limit");
}

TEST_CASE("names stay text wherever they are written") {
  const FaultShell shell;
  shell.write("=p", R"(front back left right top bottom
<b>&"\ <b>&"\ x x x x
x x <b>&"\ <b>&"\ x x
)");
  for (const std::string picture : {"graph", "tower", "nets", "worksheet"}) {
    const std::string svg = shell.must("insanity draw " + picture + " =p");
    CHECK_HAS(svg, "&#60;b&#62;&#38;&#34;");
    CHECK(svg.find("<b>") == std::string::npos);
  }
  CHECK_HAS(shell.must("insanity draw graph --dot =p"), R"(label="<b>&amp;\"\\")");
  shell.must("insanity solve =p --json | insanity verify =p -");
  CHECK(shell.must("insanity encode =p").find("<b>") == std::string::npos);
  shell.must("insanity bench =p --engines graph --csv runs.csv");
  CHECK_HAS(shell.read("runs.csv"), "\n'=p,");
  shell.expect("insanity solve $'\\e[31m'", 2, "cannot read \\x1b[31m");
  shell.expect("(echo '{\"tower\":'; yes [ | head -n 99) | insanity verify =p -", 2,
               "nested too deeply");
}

}  // namespace insanity::tests

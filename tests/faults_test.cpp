#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// A folder with a hopeless puzzle, and an output file that must come to no harm.
class FaultShell : public Shell {
 public:
  FaultShell() {
    must("insanity generate --family balanced --cubes 150 -o hard.txt");
    write("old", "precious\n");
  }

  void expect(const std::string& script, int code, const std::string& message) const {
    CAPTURE(script);
    const Outcome outcome = run(script);
    CHECK(outcome.code == code);
    CHECK_HAS(outcome.err + outcome.out, message);
    CHECK(read("old") == "precious\n");
    CHECK(must("ls -A tmp; ls -A | grep '^[.]' || true").empty());
  }
};

/// Runs a command, and signals it once `ready` holds.
std::string signaled(const std::string& command, const std::string& signal,
                     const std::string& ready) {
  return "rm -f log; " + command + " 2> log & until " + ready +
         " 2> /dev/null; do sleep 0.02; done; kill -" + signal +
         " $!; wait $!; code=$?; cat log >&2; exit $code";
}

}  // namespace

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
  shell.expect("set -o pipefail; insanity generate --cubes 50000 | head -n 1", 2, "Broken pipe");
  shell.expect("echo junk | insanity solve - -o old", 2, "standard input");
}

#ifndef INSANITY_SANITIZED  // The sanitizers reserve more address space than these limits allow.
TEST_CASE("running out of memory is an error, and harms no file") {
  const FaultShell shell;
  shell.must("insanity generate --cubes 30000 -o large.txt");
  shell.expect("ulimit -v 150000; insanity generate --cubes 10000000 -o old", 2, "out of memory");
  shell.expect("ulimit -v 150000; insanity solve large.txt --engine sat --threads 1 -o old", 2,
               "out of memory");
}

TEST_CASE("input past a limit is refused") {
  const FaultShell shell;
  shell.expect("yes | head -c 1100000000 | insanity show -", 2, "larger than the limit of 1 GiB");
  shell.expect(
      "(echo front back left right top bottom; yes a a a a a a | head -n 10000001) | insanity show "
      "-",
      2, "at most 10,000,000 cubes");
}
#endif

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

  const std::string hanging = with_solver("sleep 1000 & echo $! > child; wait");
  shell.expect(hanging + " --time-limit 0.3", 3, "time limit");
  shell.expect("rm child; " + signaled(hanging, "TERM", "test -s child"), 3, "interrupted");
  shell.must("while grep -qs '^State:.[RS]' /proc/$(cat child)/status; do sleep 0.02; done");
}

TEST_CASE("names stay text wherever they are written") {
  const FaultShell shell;
  shell.write("=p", R"(front back left right top bottom
<b>&"\ <b>&"\ x x x x
x x <b>&"\ <b>&"\ x x
)");
  for (const std::string picture : {"graph", "tower", "nets"}) {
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

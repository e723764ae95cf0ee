#include <fmt/format.h>

#include "tests/support/fault_shell.hpp"

namespace insanity::tests {
namespace {

/// `yes` has a tower and `no` has none. `large` and `other` are too much for `tallest`.
class UndecidedShell : public Shell {
 public:
  UndecidedShell() {
    must(R"(cp instances/parker-1967.txt yes; cp instances/classroom-3.txt no; mkfifo stuck
            insanity generate --family balanced --cubes 150 -o hard
            insanity generate --family uniform --cubes 300 -o large
            insanity generate --family uniform --cubes 300 --seed 2 -o other
            echo 'echo s UNKNOWN' > quit; echo 'echo started >&2; touch started; sleep 100' > hang)");
  }

  /// Lets `first` write `file`, and then runs `second`, which must end undecided. Tells what has
  /// become of the earlier file, having checked that a note says so.
  [[nodiscard]] std::string fate(const std::string& first, const std::string& second,
                                 const std::string& file = "f") const {
    CAPTURE(first, second);
    static_cast<void>(run("rm -f f f.* started; " + first));
    const std::string before = read(file);
    REQUIRE(!before.empty());
    const Outcome outcome = run(second);
    CAPTURE(outcome.err);
    CHECK(outcome.code == 3);
    CHECK(must("ls -A | grep '^[.]' || true").empty());
    if (run("cat " + file).out == before) {
      CHECK_HAS(outcome.err, file + " keeps what it had, which is from an earlier run");
      return "stays";
    }
    const std::string aside = run("cat f.earlier*").out;
    if (aside.empty()) return "replaced";
    CHECK(aside == before);
    CHECK_HAS(outcome.err, "is now in f.earlier");
    return "moved";
  }
};

const std::string gives_up = " --solver 'sh quit'";

}  // namespace

TEST_CASE("an undecided run keeps its puzzle's verdict, and no other") {
  const UndecidedShell shell;
  for (const std::string form : {"", " --json"}) {
    for (const auto& [store, file] :
         {std::pair(" -o f", "f"), {" -o f.gz", "f.gz"}, {" > f", "f"}}) {
      const auto after = [&, store = store, file = file](const std::string& first,
                                                         const std::string& second) {
        return shell.fate(fmt::format("insanity {}{}{}", first, form, store),
                          fmt::format("insanity {}{} -o {}", second, gives_up, file), file);
      };
      CHECK(after("solve yes", "solve yes") == "stays");
      CHECK(after("solve no", "solve no") == "stays");
      CHECK(after("solve yes --all", "solve yes") == "stays");
      CHECK(after("solve yes", "solve no") == "moved");
      CHECK(after("solve no", "solve hard") == "moved");
      CHECK(after("count no", "solve no") == "moved");
      CHECK(after("solve no" + gives_up, "solve no --stats") == "replaced");
      // Text on standard output does not tell two puzzles of one size apart.
      CHECK(after("solve no", "solve yes") ==
            (form.empty() && store == std::string(" > f") ? "stays" : "moved"));
    }
  }
  CHECK(shell.fate("insanity solve no -o f", "echo s UNKNOWN | insanity decode no - -o f") ==
        "stays");
  CHECK(shell.fate("insanity solve no -o f",
                   "insanity solve no --shard 1/2 --json | insanity merge no - -o f") == "stays");
  const Outcome harness = shell.run("insanity solve no --json --sat-exit-codes -o f" + gives_up);
  CHECK(harness.code == 0);
  CHECK_HAS(harness.out, R"("status": "unknown")");
  CHECK_HAS(shell.read("f"), "unsolvable");
}

TEST_CASE("an undecided run treats limits and signals alike, also while it reads") {
  const UndecidedShell shell;
  const std::string hanging = "insanity solve no --solver 'sh hang' -o f";
  for (const std::string& second :
       {hanging + " --time-limit 0.1", signaled(hanging, "INT", "test -e started"),
        signaled(hanging, "TERM", "test -e started"),
        std::string("insanity solve stuck --time-limit 0.01 -o f"),
        signaled("insanity solve stuck -o f", "TERM", "{ exec 7> stuck; }")}) {
    CHECK(shell.fate("insanity solve no -o f", second) == "stays");
    CHECK(shell.fate("insanity count no -o f", second) == "moved");
    CHECK(shell.fate("echo 'unknown: so far' > f", second) == "replaced");
    CHECK_HAS(shell.read("f"), "unknown: ");
  }
  // Another run may finish first.
  CHECK(shell
            .run("rm -f f started; " +
                 signaled(hanging, "INT",
                          "{ test -e started && insanity solve no -o f; test -e f; }"))
            .code == 3);
  CHECK_HAS(shell.read("f"), "unsolvable");
}

TEST_CASE("an undecided run keeps every command's answer") {
  const UndecidedShell shell;
  for (const std::string command : {"count", "obstacle", "tallest", "tallest --in-order", "repaint",
                                    "game", "explain", "moves", "moves --worst", "estimate"}) {
    for (const std::string form : {"", " --json"}) {
      CHECK(shell.fate(fmt::format("insanity {} yes{} -o f", command, form),
                       fmt::format("insanity {} stuck --time-limit 0.01 -o f", command)) ==
            "stays");
    }
  }
  for (const std::string form : {"", " --json"}) {
    CHECK(shell.fate("insanity count yes -o f" + form,
                     "insanity count hard --time-limit 0.05 -o f") == "moved");
  }
  CHECK(shell.fate("insanity draw graph yes -o f",
                   "insanity draw graph hard --dot --time-limit 0.05 -o f") == "stays");
  CHECK_HAS(shell.read("f.unfinished"), "digraph");
}

TEST_CASE("an undecided run keeps its own shard if that is exhausted") {
  const UndecidedShell shell;
  for (const std::string form : {"", " --json"}) {
    const std::string first = "insanity solve no --shard 1/2 -o f" + form;
    const auto cut_short = [](const std::string& shard) {
      return "insanity solve stuck --time-limit 0.01 -o f --shard " + shard;
    };
    CHECK(shell.fate(first, cut_short("01/2")) == "stays");
    CHECK(shell.fate(first, cut_short("1/20")) == "moved");
    CHECK(shell.fate(first, "insanity solve hard --shard 1/2 --time-limit 0.05 -o f") == "moved");
    // Two runs may take the same time, and only the statistics then tell their files apart.
    CHECK(shell.fate(first, first + " --stats") == "replaced");
  }
}

TEST_CASE("an undecided run's best so far replaces only a worse one") {
  const UndecidedShell shell;
  for (const auto& [command, better, worse] :
       {std::array<std::string, 3>{"tallest", "300", "1"}, {"repaint", "0", "9999"}}) {
    for (const std::string form : {"", " --json"}) {
      const auto run = [&, command = command](const std::string& puzzle) {
        return fmt::format("insanity {} {}{} --threads 1 --time-limit 0.05", command, puzzle, form);
      };
      const auto claiming = [&](const std::string& size) {
        return fmt::format(
            "{} -o f; sed -Ei '1s/[0-9]+/{}/; s/(upper_bound.:|more than) [0-9]+/\\1 300/; "
            "s/(lower_bound.:|at least) [0-9]+/\\1 0/' f",
            run("large"), size);
      };
      CHECK(shell.fate(claiming(better), run("large") + " -o f") == "stays");
      CHECK_HAS(shell.read("f.unfinished"), "puzzle_hash");
      CHECK(shell.fate(claiming(worse), run("large") + " -o f") == "replaced");
      CHECK(shell.fate(claiming(better), run("other") + " -o f") == "moved");
      // With no hash, as version 0.2 wrote it, the rows tell the puzzle.
      CHECK(shell.fate(run("large") + " > f", run("other") + " -o f") == "moved");
    }
  }
  const std::string tallest = "insanity tallest large --threads 1 --time-limit 0.05 ";
  CHECK(shell.fate(tallest + "--json | sed -E 's/, .in_order.: false//; s/[0-9]+/300/' > f",
                   tallest + "-o f") == "stays");
  CHECK(shell.fate("insanity tallest large --in-order --time-limit 0.05 -o f", tallest + "-o f") ==
        "moved");
  // No name that is taken is used.
  shell.must("rm f*; echo mine | tee f > f.earlier; " + tallest + "-o f || true");
  CHECK(shell.must("cat f.earlier f.earlier-2") == "mine\nmine\n");
}

TEST_CASE("an undecided run treats its second outputs by the same rule") {
  const UndecidedShell shell;
  const std::string soon = " --threads 1 --time-limit 0.05";
  const std::string mend = "insanity repaint large --write f" + soon;
  CHECK(shell.fate("insanity show large -o f", mend) == "stays");
  shell.must("insanity solve f.unfinished --time-limit 0.05 || test $? = 3");
  CHECK(shell.fate("insanity show other -o f", mend) == "moved");
  const std::string search = "insanity obstacle large --write f --threads 1 --time-limit 0.3";
  CHECK(shell.fate("insanity obstacle no --write f", search) == "moved");
  CHECK(shell.fate("{ echo '# An obstacle; it is smallest'; head -n 2 large; } > f", search) ==
        "stays");
  const std::string proof = "insanity solve no --proof f";
  CHECK(shell.fate(proof, "insanity solve stuck --proof f" + soon) == "stays");
  CHECK(shell.fate(proof, "insanity solve hard --proof f" + soon) == "moved");
  CHECK(shell.run("test -e f").code == 1);
}

TEST_CASE("an undecided run keeps the answers so far of --each") {
  const UndecidedShell shell;
  shell.must("insanity show yes > a; insanity show no > b; cat a b hard a > all; cat b a > back");
  for (const std::string form : {"", " --json"}) {
    const std::string each = "insanity solve all --each -o f" + form;
    const std::string stopped = signaled(each, "INT", "grep -q unsolvable .insanity-*");
    CHECK(shell.fate("echo mine > f", stopped) == "moved");
    CHECK_HAS(shell.read("f"), "unsolvable");
    CHECK(shell.fate("insanity solve back --each -o f" + form, stopped) == "moved");
    CHECK(shell.fate(each + gives_up, stopped) == "replaced");
    CHECK(shell.fate(each + " --time-limit 0.5", stopped) == "stays");
    CHECK_HAS(shell.read("f.unfinished"), "unsolvable");
  }
  const Outcome failed = shell.run(
      "rm f*; { cat a b; echo prism:3; echo a b c; } | insanity solve - --each --engine graph -o "
      "f");
  CHECK(failed.code == 2);
  CHECK_HAS(failed.err, "the answers end after 2 of 3 puzzles");
  CHECK_HAS(shell.read("f"), "puzzle 2\nunsolvable");
}

}  // namespace insanity::tests

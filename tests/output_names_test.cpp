#include <fmt/format.h>

#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {

TEST_CASE("an output's name chooses its format") {
  const Shell shell;
  shell.must("cp instances/parker-1967.txt p");
  for (const auto& [command, flags, name] :
       {std::array<std::string, 3>{"encode p", "--format lp", "f.lp"},
        {"encode p", "--format opb16", "f.OPB"},
        {"encode p --format opb24", "", "f.opb"},
        {"encode p --parts 3", "--format icnf", "f.icnf"},
        {"encode p", "--format wcnf", "f.wcnf"},
        {"encode p", "--format cnf", "f.txt"},
        {"draw graph p", "--dot", "f.dot"},
        {"draw graph p", "--dot", "f.gv"}}) {
    CAPTURE(command, name);
    CHECK(shell.must(fmt::format("insanity {0} -o {1}.gz; gzip -dc {1}.gz", command, name)) ==
          shell.must(fmt::format("insanity {} {}", command, flags)));
  }
  for (const std::string command : {"solve p", "count p", "tallest p", "same p p"})
    CHECK(shell.must("insanity " + command + " -o f.json; head -c 2 f.json") == "{\"");
  if (!shell.has_solver("clasp")) return;
  shell.must("insanity encode p -o f.opb; { clasp f.opb || true; } | insanity decode p -");
  CHECK_HAS(shell
                .run("cp instances/classroom-3.txt q; insanity encode q -o f.wcnf; clasp f.wcnf | "
                     "insanity decode q -")
                .out,
            "stacked 3 of 4");
}

TEST_CASE("an output's name that promises another format is refused") {
  const Shell shell;
  shell.must("cp instances/parker-1967.txt p");
  for (const std::string command :
       {"encode p --format lp -o f.cnf", "encode p --format cnf -o f.opb.xz", "encode p -o f.mps",
        "encode p -o f.json", "draw nets p -o f.pdf", "draw tower p -o f.dot",
        "draw graph p --dot -o f.svg", "draw page p -o f.svg", "draw graph p -o f.html",
        "solve p -o f.csv", "solve p --json -o f.svg", "solve p --proof f.drat", "show p -o f.json",
        "generate -o f.csv", "repaint p --write f.json", "census -o f.xlsx"}) {
    CAPTURE(command);
    const Outcome outcome = shell.run("insanity " + command);
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.err, "but would hold");
    CHECK(shell.must("ls -A") == "instances\np\ntmp\n");
  }
}

TEST_CASE("an output's name that the user did not give replaces only our own file") {
  const Shell shell;
  shell.must("insanity generate --cubes 16 -o long; insanity generate --cubes 8 -o short");
  for (const std::string theirs : {"echo mine >", "insanity draw nets instances/mutando.txt -o"}) {
    const std::string before = shell.must(theirs + " a-3.svg; cat a-3.svg");
    const Outcome refused = shell.run("insanity draw nets long -o a.svg");
    CHECK(refused.code == 2);
    CHECK_HAS(refused.err, "would replace a-3.svg");
    CHECK(shell.must("ls a*") == "a-3.svg\n");
    shell.must("insanity draw nets short -o a.svg; rm a.svg a-2.svg");
    CHECK(shell.read("a-3.svg") == before);
  }
  CHECK(shell.must("for p in long long short; do insanity draw nets $p -o b.svg.gz; done; ls b* | "
                   "sort -V") == "b.svg.gz\nb-2.svg.gz\n");
  CHECK_HAS(shell.run("ln -s /dev/stdout out; insanity draw nets long -o out").err,
            "need -o NAME.svg");

  shell.must("insanity census --write u; insanity census --write u; echo mine > u/unique-007.txt");
  CHECK_HAS(shell.run("insanity census --write u").err, "would replace u/unique-007.txt");
  CHECK(shell.read("u/unique-007.txt") == "mine\n");
}

TEST_CASE("an output's name holds no other tower when there is none to draw") {
  const Shell shell;
  shell.must(
      "insanity draw tower instances/parker-1967.txt -o t.svg; insanity draw tower "
      "instances/classroom-3.txt -o t.svg");
  CHECK(shell.must("ls t.*") == "t.svg.earlier\n");
}

}  // namespace insanity::tests

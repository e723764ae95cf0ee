#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "insanity/generate.hpp"
#include "puzzle/connections.hpp"
#include "questions/mend/relaxation.hpp"
#include "search/bounds/propagator.hpp"
#include "search/gf2/kernel.hpp"
#include "search/presolve/presolve.hpp"
#include "tests/support/fault_shell.hpp"

namespace insanity::tests {

TEST_CASE("the time limit cuts reading short") {
  const FaultShell shell;
  shell.must("mkfifo stuck");
  for (const std::string command :
       {"solve stuck", "count stuck", "obstacle stuck", "game stuck", "explain stuck",
        "moves stuck", "estimate stuck", "same hard.txt stuck", "verify hard.txt stuck",
        "decode hard.txt stuck", "merge hard.txt stuck", "lift --from cnf stuck old"}) {
    CAPTURE(command);
    const Outcome outcome = shell.run("insanity " + command + " --time-limit 0.01 --json");
    CHECK(outcome.code == 3);
    CHECK(nlohmann::json::parse(outcome.out).at("reason") == "the time limit was reached");
  }
  for (const std::string command : {"show stuck", "encode stuck", "draw tower stuck",
                                    "reduce --from cnf stuck", "generate --cubes 10000000"})
    shell.expect("insanity " + command + " --time-limit 0.01 -o old", 3, "time limit");
  shell.expect("insanity solve stuck --time-limit 0.01 --sat-exit-codes", 0, "unknown");
  shell.expect(
      "insanity solve stuck --shard 1/1 --time-limit 0.01 --json | insanity merge hard.txt -", 3,
      "unknown");
}

TEST_CASE("every pass over a large puzzle looks at its budget") {
  const std::atomic<bool> canceled = true;
  const Budget spent({.cancel = &canceled});
  const Puzzle prisms = generate({.cubes = 10'000, .shape = Shape::prism(10)});
  const Puzzle cubes = generate({.cubes = 10'000});
  const PairGraph graph(cubes);
  const Placements placements(prisms, Remedy::repaint);
  const std::vector<OptionSet> allowed(prisms.cube_count(), 1);
  mend::Relaxation relaxation(placements);
  CHECK_THROWS_AS(refute_by_counting(prisms, spent), Stopped);
  CHECK_THROWS_AS(connected_cubes(colors_by_cube(prisms), prisms.color_count(), spent), Stopped);
  CHECK_THROWS_AS(Propagator(graph, hidden_edge_bounds(graph), spent), Stopped);
  CHECK_THROWS_AS(relaxation.improve(allowed, 1, 1, spent), Stopped);
  CHECK_THROWS_AS(relaxation.bound(allowed, spent), Stopped);
  const gf2::Basis space{.slices = {{1, 2, 3}}, .dimensions = 2};
  CHECK_THROWS_AS(gf2::narrow(space, std::vector<gf2::Unequal>{{0, 1, 2}}, spent), Stopped);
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
  shell.expect("yes | head -c 1100000000 | zstd -1 | insanity show -", 2,
               "larger than the limit of 1 GiB");
  shell.expect(
      "(echo front back left right top bottom; yes a a a a a a | head -n 10000001) | insanity show "
      "-",
      2, "at most 10,000,000 cubes");
}

TEST_CASE("under any memory cap, a command gives its answer or says that memory ran out") {
  const Shell shell;
  shell.must(R"(insanity generate --cubes 5000 -o large; insanity solve large --json -o tower
                insanity generate --cubes 30 -o small; insanity generate --cubes 100000 -o huge
                insanity encode small -o cnf)");
  // Below this, the system cannot even load the program.
  const std::size_t least = std::stoul(shell.must(
      "for cap in $(seq 8000 2000 400000); do (ulimit -v $cap; insanity --version) &> /dev/null "
      "&& break; done; echo $cap"));
  for (const std::string command :
       {"solve large --threads 2", "solve huge --engine sat --threads 1 --time-limit 0.5",
        "solve small --engine sat --threads 2", "solve small --solver cadical", "same large large",
        "verify large tower", "count small", "moves instances/tick-7.txt",
        "explain small --limit 5", "draw nets instances/tick-7.txt -o nets.svg", "encode large",
        "reduce --from cnf cnf", "generate --family formula --cubes 20000"}) {
    for (const std::size_t spare : {0, 2000, 5000, 10'000, 16'000, 40'000, 130'000}) {
      CAPTURE(command, least, spare);
      const Outcome outcome =
          shell.run(fmt::format("ulimit -v {}; insanity {}", least + spare, command));
      CAPTURE(outcome.code, outcome.err);
      const bool timed_out = outcome.code == 3 && command.find("limit 0") != std::string::npos;
      CHECK((outcome.code == 0 || timed_out ||
             (outcome.code == 2 && outcome.err.find("insanity: error: ") != std::string::npos)));
    }
  }
}
#endif

}  // namespace insanity::tests

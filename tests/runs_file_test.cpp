#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "app/bench/csv.hpp"
#include "tests/support/fault_shell.hpp"

namespace insanity::tests {
namespace {

/// Each ending, with its format's own program to pack and to unpack.
constexpr std::array<std::array<const char*, 3>, 5> csv_formats{{{"", "cat", "cat"},
                                                                 {".gz", "gzip", "gzip -d"},
                                                                 {".bz2", "bzip2", "bzip2 -d"},
                                                                 {".xz", "xz", "xz -d"},
                                                                 {".zst", "zstd", "zstd -d"}}};

constexpr const char* tiny_bench = "insanity bench --sizes 2 --engines graph ";

/// Starts a bench that stores one run, and then waits in its solver for as long as there is a gate.
std::string held_bench(const Shell& shell, const std::string& flags) {
  shell.write("gated",
              "touch held; while test -e gate; do sleep 0.02; done; exec cadical \"$1\"\n");
  return fmt::format(
      "rm -f held; touch gate; {} --solver 'sh gated' {} & until test -e held; do sleep 0.02; "
      "done; ",
      tiny_bench, flags);
}

}  // namespace

TEST_CASE("bench replaces no file unless it is told to") {
  const FaultShell shell;
  const std::string bench = tiny_bench;
  shell.must(bench + "--csv runs.csv; gzip -k runs.csv; gzip < old | head -c -6 > cut.gz");
  const std::string before = shell.must("cksum runs.csv runs.csv.gz cut.gz");
  for (const char* csv : {"runs.csv", "runs.csv.gz"}) {
    shell.expect(fmt::format("{}--csv {}", bench, csv), 2, "holds 3 runs; --resume keeps them");
    shell.expect(fmt::format("{}--resume --overwrite --csv {}", bench, csv), 2,
                 "no use with --resume");
    shell.expect(fmt::format("{}-o {}", bench, csv), 2, "which --output would destroy");
    shell.expect(fmt::format("insanity report /dev/null --plot {}", csv), 2,
                 "which --plot would destroy");
    shell.expect(
        fmt::format("insanity bench --engines none --solver no-such --overwrite --csv {}", csv), 2,
        "cannot start");
  }
  for (const char* other : {"old", "cut.gz"}) {
    shell.expect(fmt::format("{}--csv {}", bench, other), 2, "something other than runs");
    shell.expect(fmt::format("{}--resume --csv {}", bench, other), 2, fmt::format("{}:", other));
  }
  for (const std::string output : {"-o new.csv", "--csv new.json", "--plot new.html"})
    shell.expect(bench + output, 2, "new.");
  shell.expect("insanity bench hard.txt --csv hard.txt --overwrite", 2, "is an input");
  CHECK(shell.must("cksum runs.csv runs.csv.gz cut.gz") == before);
  shell.must("sed '1s/$/,remark/; 2,$s/$/,mine/' runs.csv > noted.csv");
  shell.expect(bench + "--resume --csv noted.csv", 2, "column 'remark', which --resume would lose");

  shell.must("touch empty.csv; head -1 runs.csv > header.csv");
  for (const char* csv : {"runs.csv --overwrite", "empty.csv", "header.csv"})
    shell.must(fmt::format("{}--seeds 1 --csv {}", bench, csv));
  CHECK(shell.must("cat runs.csv empty.csv header.csv | cut -d, -f3 | xargs") ==
        "seed 1 seed 1 seed 1\n");
  CHECK(shell.must(bench + "--csv - -o table | wc -l") == "4\n");
}

TEST_CASE("a CSV that one bench writes is refused to every other") {
  const Shell shell;
  for (const std::string first : {"", "--overwrite", "--resume"}) {
    CAPTURE(first);
    const Outcome outcome = shell.run(
        held_bench(shell, "-o table --csv runs.csv.gz " + first) +
        "ln -sf runs.csv.gz soft; ln -f runs.csv.gz hard; for flags in runs.csv.gz 'soft --resume' "
        "'hard --overwrite'; do " +
        tiny_bench + "--csv $flags 2>&1 | grep -c 'in use'; done; rm gate; wait $!; " +
        "zgrep -c ,solved, runs.csv.gz; zcat runs.csv.gz | head -1 | gzip > new; mv new "
        "runs.csv.gz");
    CHECK(outcome.out == "1\n1\n1\n6\n");
  }
  CHECK(shell.must(fmt::format("for i in 1 2 3 4; do {} --seeds 9 --csv race.csv --resume > "
                               "/dev/null & done; wait; cut -d, -f3 race.csv | xargs",
                               tiny_bench)) == "seed 1 2 3 4 5 6 7 8 9\n");
  const Outcome edited = shell.run(held_bench(shell, "--csv edited.csv") +
                                   "sed -i s/x/x/ edited.csv; rm gate; wait $!");
  CHECK(edited.code == 2);
  CHECK_HAS(edited.err, "edited.csv was replaced");
}

TEST_CASE("a full disk leaves a whole CSV, which resumes") {
  const Shell shell;
  for (const auto& [ending, pack, unpack] : csv_formats) {
    CAPTURE(ending);
    const std::string bench = fmt::format("{} --seeds 14 --resume --csv r{}", tiny_bench, ending);
    const Outcome full = shell.run("ulimit -f 2; " + bench);
    CHECK(full.code == 2);
    CHECK_HAS(full.err, fmt::format("cannot write r{}: File too large", ending));
    const std::string contents = fmt::format("{} < r{}", unpack, ending);
    const std::string kept = shell.must(contents);
    CHECK(kept.ends_with("\"\n"));
    CHECK(shell.run("ulimit -f 0; " + bench).code == 2);
    shell.must(bench);
    CHECK(shell.must(contents).starts_with(kept));
    CHECK(bench::read_csv(shell.must(contents), "r").records.size() == 14);
  }
  // Here it is the run's own result that does not fit, which is no crash of the engine.
  const Outcome full =
      shell.run("ulimit -f 2; insanity bench --sizes 30 --engines graph --csv big");
  CHECK(full.code == 2);
  CHECK(shell.read("big") == bench::csv_header());
}

TEST_CASE("a CSV that stops at any byte of a run is read, and resumes") {
  const Shell shell;
  const std::string bench = "insanity bench a würfel --engines graph --resume --csv ";
  shell.must("cp instances/tick-7.txt a; cp instances/mutando.txt würfel; " + bench + "runs");
  const std::string report = shell.must("insanity report runs --json");
  for (const auto& [ending, pack, unpack] : csv_formats) {
    CAPTURE(ending);
    const std::string first = shell.must(fmt::format("rm -f cut*; head -2 runs | {}", pack));
    const std::string last = shell.must(fmt::format("tail -1 runs | {}", pack));
    for (std::size_t size = 1; size < last.size(); ++size)
      shell.write(fmt::format("cut{}{}", size, ending), first + last.substr(0, size));
    // A run that was misread would count as a third.
    CHECK(shell.must("insanity report cut* runs --json") == report);
    // A plain line that lacks only its line break is whole.
    CHECK(shell.must("insanity report cut* 2>&1 | grep -c 'cut off'") ==
          fmt::format("{}\n", last.size() - (*ending == 0 ? 2 : 1)));
    for (const std::size_t size : {std::size_t{2}, last.size() / 2, last.size() - 1}) {
      CHECK(shell.must(fmt::format("{0} cut{1}{2} -o table; {3} < cut{1}{2} | cut -d, -f1 | xargs",
                                   bench, size, ending, unpack)) == "puzzle a würfel\n");
    }
  }
}

TEST_CASE("an unfinished bench keeps an older table and plot, and says so") {
  const FaultShell shell;
  for (const std::string flag : {"-o", "--plot"}) {
    const Outcome outcome = shell.run(held_bench(shell, flag + " old") + "kill -TERM $!; wait $!");
    CHECK(outcome.code == 3);
    CHECK_HAS(outcome.err, "old keeps what it had, which is from an earlier run");
    CHECK_HAS(shell.must("cat old.unfinished; rm old.unfinished"), "graph");
    shell.expect(tiny_bench + flag + " old --solver no-such", 2, "old keeps what it had");
    shell.must("rm old.unfinished");
  }
  CHECK(shell.run(held_bench(shell, "--plot new.svg") + "kill -TERM $!; wait $!").code == 3);
  CHECK_HAS(shell.read("new.svg"), "</svg>");
}

TEST_CASE("bench saves over no file with other contents") {
  const Shell shell;
  const std::string bench = tiny_bench + std::string("--seeds 1 --save suite");
  for (const std::string file : {"suite/*.txt", "suite/*.cnf"}) {
    shell.must(fmt::format("{0}; {0}; echo mine >> {1}", bench, file));
    CHECK_HAS(shell.run(bench).err, "is there with other contents");
    CHECK(shell.must("tail -1 " + file) == "mine\n");
    CHECK(shell.must(fmt::format("{} --overwrite -o table; tail -1 {}", bench, file)) != "mine\n");
  }
}

TEST_CASE("runs of two builds are never taken together unasked") {
  const Shell shell;
  const std::string flags = " bench --sizes 2 --engines graph --resume --csv ";
  shell.must("cp \"$(command -v insanity)\" same; cp same other; echo >> other; insanity" + flags +
             "a.csv; ./same" + flags + "a.csv --seeds 4; ./other" + flags + "b.csv");
  const std::string before = shell.read("a.csv");
  CHECK_HAS(shell.run("./other" + flags + "a.csv --seeds 5").err, "made by another build");
  CHECK(shell.read("a.csv") == before);

  const auto engines = [&](const std::string& more) {
    return nlohmann::json::parse(
        shell.must("insanity report a.csv b.csv --json" + more))["engines"];
  };
  const bench::Record ours = bench::read_csv(before, "a").records.at(0);
  const std::string name = fmt::format("graph@{}+{}", ours.version, ours.build);
  CHECK(engines("")[0]["engine"] == name);
  CHECK(engines("")[0]["runs"] == 4);
  CHECK(engines(" --engine graph")[1]["runs"] == 3);
  CHECK(engines(" --engine " + name).size() == 1);
  CHECK(engines(" --pool")[0]["runs"] == 7);
  CHECK_HAS(shell.run("insanity report a.csv b.csv --pool").err,
            "differ in this program's version or build");

  const auto refusal_with = [&](std::string bench::Record::* setting) {
    bench::Record changed = ours;
    changed.*setting = "x";
    shell.write("b.csv", bench::csv_header() + bench::csv_line(changed));
    return shell.run("insanity" + flags + "b.csv").err;
  };
  CHECK_HAS(refusal_with(&bench::Record::host), "another processor");
  CHECK_HAS(refusal_with(&bench::Record::solver_version), "the solver's version 'x'");
  CHECK(engines("")[1]["engine"] == "graph@x");
  shell.must("rm b.csv; insanity" + flags + "b.csv --threads 2");
  CHECK(engines("")[1]["engine"] == "graph@2 threads");
}

}  // namespace insanity::tests

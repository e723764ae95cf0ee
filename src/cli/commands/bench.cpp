#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <set>

#include "bench/report.hpp"
#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/long_run.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "encoders/encoder.hpp"
#include "insanity/generate.hpp"
#include "support/process.hpp"

namespace insanity::cli {
namespace {

bench::Contestant parse_contestant(const std::string& name) {
  const std::size_t colon = name.find(':');
  SolveOptions options{.engine = parse_name<Engine>(name.substr(0, colon), "--engines")};
  if (colon != std::string::npos) {
    if (options.engine != Engine::sat) throw InputError("--engines: only sat takes an encoding");
    options.encoding = parse_name<Encoding>(name.substr(colon + 1), "--engines");
  }
  return {.name = name, .options = options};
}

/// Each external solver runs on each encoding that the engines use.
std::vector<bench::Contestant> contestants_from(const Arguments& arguments, const Shape& shape) {
  const std::string_view usual =
      shape.is_cube() ? "sat:orientation,sat:pairs,backtrack,graph" : "sat:orientation,backtrack";
  std::vector<bench::Contestant> contestants;
  std::set<Encoding> encodings;
  for (const std::string& name : arguments.list("--engines", usual)) {
    const SolveOptions& options = contestants.emplace_back(parse_contestant(name)).options;
    if (options.engine == Engine::sat) encodings.insert(encoding_for(shape, options.encoding));
  }
  if (encodings.empty()) encodings.insert(encoding_for(shape, std::nullopt));
  for (const std::string& command : arguments.all("--solver")) {
    for (const Encoding encoding : encodings) {
      contestants.push_back(
          {.name = fmt::format("{}:{}", printable(command), name_of(encoding)),
           .options = {
               .engine = Engine::sat, .encoding = encoding, .solver = split_command(command)}});
    }
  }
  return contestants;
}

std::vector<bench::Row> rows_from(const Arguments& arguments) {
  std::vector<bench::Row> rows;
  if (arguments.has("FILE")) {
    arguments.forbid({"--family", "--sizes", "--seeds", "--first-seed", "--constant"},
                     "with puzzle files");
    for (const std::string& path : arguments.all("FILE")) {
      const Puzzle puzzle = load_puzzle(path, arguments);
      rows.push_back(
          {path, puzzle.cube_count(), {0}, [puzzle](std::uint64_t) { return Puzzle(puzzle); }});
    }
    return rows;
  }
  GenerateOptions options;
  options.family = arguments.choice("--family", options.family);
  options.constant = arguments.text("--constant", options.constant);
  options.shape = shape_from(arguments).value_or(options.shape);
  if (options.shape.is_cube()) arguments.forbid({"--no-flip"}, "without --shape prism:K");
  std::vector<std::uint64_t> seeds(arguments.whole("--seeds", 1, 100'000).value_or(3));
  std::iota(seeds.begin(), seeds.end(), arguments.whole("--first-seed").value_or(1));
  for (const std::string& size : arguments.list("--sizes", "5,10,15,20")) {
    options.cubes = parse_whole(size, "--sizes", 1, max_cubes);
    const auto make = [options](std::uint64_t seed) mutable {
      options.seed = seed;
      return generate(options);
    };
    rows.push_back(
        {fmt::format("{} {}", name_of(options.family), options.cubes), options.cubes, seeds, make});
  }
  return rows;
}

bench::Plan plan_from(const Arguments& arguments, unsigned threads) {
  bench::Plan plan{.title = "",
                   .rows = rows_from(arguments),
                   .time_limit = arguments.positive("--time-limit").value_or(10),
                   .give_up = arguments.has("--give-up")};
  plan.contestants = contestants_from(arguments, plan.rows.front().puzzle(0).shape());
  const std::string puzzles =
      arguments.has("FILE") ? "one run each"
                            : fmt::format("{}, median of {}", arguments.text("--family", "planted"),
                                          count_of(plan.rows.front().seeds.size(), "seed"));
  plan.title = fmt::format("{}, {}, time limit {:g} s", puzzles, count_of(threads, "thread"),
                           plan.time_limit);
  return plan;
}

ExitCode run_bench(const Arguments& arguments) {
  Limits limits = limits_from(arguments, 1);
  limits.deadline.reset();  // The time limit is for each run.
  const bench::Plan plan = plan_from(arguments, limits.threads);
  Output table(arguments);
  std::optional<Output> csv;
  std::optional<Output> plot;
  if (arguments.has("--csv")) csv.emplace(arguments.text("--csv"), arguments.operands());
  if (arguments.has("--plot")) plot.emplace(arguments.text("--plot"), arguments.operands());

  std::vector<bench::Run> runs;
  const auto write_reports = [&] {
    if (runs.empty()) return;
    if (csv) bench::write_csv(csv->stream(), plan, runs);
    if (csv) csv->commit();
    if (plot) plot->stream() << bench::plot(plan, runs);
    if (plot) plot->commit();
    (arguments.has("--json") ? bench::write_runs : bench::write_medians)(table.stream(), plan,
                                                                         runs);
    table.commit();
  };
  try {
    long_run(limits, true, [&](const Limits& own) { bench::run(plan, own, runs); });
  } catch (const std::exception&) {
    write_reports();
    throw;
  }
  write_reports();
  if (!interrupted()) return ExitCode::done;
  tell("note", fmt::format("interrupted after {}", count_of(runs.size(), "finished run")));
  return ExitCode::undecided;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Time engines and SAT solvers on the same puzzles, and check that they agree",
      .examples =
          {"bench --family balanced --sizes 10,20,30 --time-limit 5 --csv runs.csv --plot runs.svg",
           "bench instances/formula-30-e.txt --engines graph,sat --solver cadical"},
      .options = options::join(
          {{{.name = "FILE",
             .value = "",
             .help = "puzzles to use in place of a family",
             .repeatable = true},
            options::family(),
            {"--sizes", "N,N", "the numbers of cubes (default: 5,10,15,20)"},
            {"--seeds", "N", "how many puzzles of each size (default: 3)"},
            {"--first-seed", "N", "the first of their seeds (default: 1)"},
            options::constant(),
            {"--engines", "LIST",
             "any of auto, sat:orientation, sat:pairs, backtrack, graph and infer (default: all "
             "but auto and infer)"},
            {.name = "--solver",
             .value = "'CMD'",
             .help =
                 "also time this external solver, on each encoding in the list; may be repeated",
             .repeatable = true},
            {"--time-limit", "SECONDS", "for each run (default: 10)"},
            {"--give-up", "", "drop an engine once most of its runs at one size have timed out"},
            {"--threads", "N", "for each run (default: 1)"},
            {"--csv", "FILE", "write a line for each run"},
            {"--plot", "FILE.svg", "plot the medians on a log scale"}},
           options::layout(),
           options::report()}),
      .run = run_bench};
}

}  // namespace insanity::cli

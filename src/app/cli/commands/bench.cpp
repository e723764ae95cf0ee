#include <algorithm>

#include "app/bench/report.hpp"
#include "app/cli/bench_plan.hpp"
#include "app/cli/commands/commands.hpp"
#include "app/cli/plot_output.hpp"
#include "app/cli/run.hpp"
#include "app/cli/runs_file.hpp"

namespace insanity::cli {
namespace {

void print_runs(const Arguments& arguments, const bench::Plan& plan, const bench::Group& runs,
                std::ostream& out) {
  if (arguments.has("--json")) {
    write_json(out, [&](JsonWriter& json) { bench::write_runs(json, runs); });
    return;
  }
  const bench::Record& any = runs.first();
  out << fmt::format("{}, {}, time limit {:g} s\n\n",
                     any.family.empty()
                         ? "one run each"
                         : fmt::format("{}, median of {}", any.family,
                                       count_of(plan.rows.front().seeds.size(), "seed")),
                     count_of(any.threads.value_or(1), "thread"), any.time_limit);
  bench::write_medians(out, runs);
}

/// An experiment that is not `finished` may have less to show than an earlier table or plot.
void write_reports(const Arguments& arguments, const bench::Plan& plan, bench::Records& records,
                   bool finished, Output& table, PlotOutput& plot) {
  if (arguments.has("--save")) write_index(arguments, plan, records);
  bench::sort_by_plan(plan, records);
  const bench::Group runs = bench::group_of(records);
  for (Output* output : {&table, plot.output()}) {
    if (output == nullptr) continue;
    const bool keeps = !finished && output->replaces_a_file();
    if (keeps) tell("note", output->name() + " keeps what it had, which is from an earlier run");
    if (records.empty()) continue;
    if (output == &table) print_runs(arguments, plan, runs, table.stream());
    if (output != &table) output->stream() << plot.draw(runs);
    keeps ? output->commit_beside() : output->commit();
  }
}

ExitCode run_bench(const Arguments& arguments) {
  if (!arguments.has("--csv")) arguments.forbid({"--resume"}, "without --csv");
  if (!arguments.has("--csv") && !arguments.has("--save"))
    arguments.forbid({"--overwrite"}, "without --csv or --save");
  if (arguments.has("--resume")) arguments.forbid({"--overwrite"}, "with --resume");
  constexpr unsigned max_jobs = 1024;
  const Limits limits{
      .threads = static_cast<unsigned>(arguments.whole("--jobs", 1, max_jobs).value_or(1))};
  bench::Plan plan = plan_from(arguments);
  if (arguments.has("--save"))
    plan.save = std::bind_front(save_puzzle, std::cref(arguments), std::cref(plan));
  for (const char* other : {"--output", "--plot"})
    require_different_files(arguments, "--csv", other);
  refuse_outputs_over_runs(arguments);
  require_report_name(arguments);
  require_fitting_name(arguments.text("--csv"), "CSV", {".csv"});
  Output table(arguments);
  PlotOutput plot(arguments);
  RunsFile csv(arguments, plan);

  bench::Records records = csv.earlier();
  // Now too, so that a name that is taken costs no time.
  if (arguments.has("--save")) write_index(arguments, plan, records);
  const auto keep = [&](const bench::Record& record) {
    csv.add(record);
    records.push_back(record);
  };
  try {
    long_run(limits, true, [&](const Limits& own) { bench::run(plan, csv.earlier(), own, keep); });
  } catch (const std::exception&) {
    try {
      write_reports(arguments, plan, records, false, table, plot);
    } catch (const Error& second) {
      // The first failure is the cause, and sets the exit code.
      tell("warning", second.what());
    }
    throw;
  }
  write_reports(arguments, plan, records, !interrupted(), table, plot);
  csv.compact();
  const auto failed = [](const bench::Record& record) { return !record.note.empty(); };
  if (const auto first = std::ranges::find_if(records, failed); first != records.end()) {
    tell("warning", fmt::format("{} failed, first {} on {}: {}",
                                count_of(std::ranges::count_if(records, failed), "run"),
                                first->engine, first->puzzle, printable(first->note)));
  }
  if (!interrupted()) return ExitCode::done;
  tell("note", fmt::format("interrupted after {}", count_of(records.size(), "finished run")));
  return ExitCode::undecided;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Time engines and other solvers on the same puzzles, and check that they agree",
      .examples =
          {"bench --family balanced --sizes 10,20,30 --time-limit 5 --csv runs.csv --plot runs.svg",
           "bench instances/formula-30-e.txt --engines graph,sat --solver cadical --solver 'clasp "
           "{opb}'"},
      .options =
          repeatable(operand("FILE", "puzzles to use in place of a family", false)) + family_flag +
          flag("--sizes", "N,N", "the numbers of cubes (default: 5,10,15,20)") +
          flag("--colors", "M,M",
               "the numbers of colors; +10 is ten more than the cubes, and 1.2x is 1.2 for each "
               "cube") +
          flag("--seeds", "N", "how many puzzles of each size (default: 3)") +
          flag("--first-seed", "N", "the first of their seeds (default: 1)") +
          family_settings_flags +
          flag("--engines", "LIST",
               "any of auto, backtrack, graph, cover, infer and sat:ENCODING, with :cadical after "
               "it for that back end; or none (default: sat and backtrack, with graph for cubes "
               "and cover for prisms)") +
          repeatable(flag(
              "--solver", "'CMD'",
              "also time this external solver, on each encoding in the list; may be repeated")) +
          flag("--time-limit", "SECONDS", "for each run (default: 10)") +
          flag("--give-up", "", "skip an engine once most of its runs at one size have timed out") +
          flag("--threads", "N", "for each run (default: 1)") +
          flag("--jobs", "N", "make N runs at once (default: 1)") +
          flag("--csv", "FILE", "write a line for each run, as it ends") +
          flag("--resume", "",
               "keep the runs that are in that file, and make only the missing ones") +
          flag("--overwrite", "",
               "replace what that file holds, and files that --save finds changed") +
          flag("--save", "FOLDER",
               "keep each puzzle and its formulas there, and list their answers in index.csv") +
          PlotOutput::flags() + reading_flags + report_flags,
      .run = run_bench};
}

}  // namespace insanity::cli

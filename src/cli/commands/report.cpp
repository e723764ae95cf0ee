#include "bench/report.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/plot_output.hpp"

namespace insanity::cli {
namespace {

/// A run that is in several files counts once. Without a hash, equal names need not be one puzzle.
bench::Records joined_runs(const Arguments& arguments) {
  bench::Records records;
  std::map<std::string, std::size_t> places;
  std::map<std::string, bench::Record> verdicts;
  std::size_t repeats = 0;
  for (const std::string& path : arguments.all("CSV")) {
    for (const bench::Record& record : load_runs(path)) {
      const bool hashed = !record.puzzle_hash.empty();
      if (hashed && record.decided())
        bench::check_agreement(verdicts.try_emplace(record.puzzle_hash, record).first->second,
                               record);
      const std::string key = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", bench::specimen_name(record),
                                          record.engine, record.puzzle_hash, record.time_limit,
                                          record.threads.value_or(0), record.version);
      const auto [place, is_new] = places.try_emplace(key, records.size());
      if (is_new || !hashed) {
        records.push_back(record);
        continue;
      }
      ++repeats;
      if (records[place->second].status == bench::Outcome::skipped) records[place->second] = record;
    }
  }
  if (repeats > 0)
    tell("note", fmt::format("left out {} that came twice", count_of(repeats, "run")));
  return records;
}

/// Keeps the runs that `--engine`, `--min-cubes` and `--max-cubes` ask for, engine by engine.
bench::Records chosen_runs(const Arguments& arguments, bench::Records records) {
  const std::uint64_t least = arguments.whole("--min-cubes").value_or(0);
  const std::uint64_t most = arguments.whole("--max-cubes").value_or(UINT64_MAX);
  std::erase_if(records, [&](const bench::Record& record) {
    return record.cubes < least || record.cubes > most;
  });
  if (records.empty()) throw InputError("there are no runs to report");
  if (!arguments.has("--engine")) return records;
  bench::Records chosen;
  for (const std::string& engine : arguments.all("--engine")) {
    const auto rest = std::ranges::stable_partition(
        records, [&](const bench::Record& record) { return record.engine != engine; });
    if (rest.empty())
      throw InputError(fmt::format("--engine: there are no runs of {}", quote(engine)));
    chosen.insert(chosen.end(), rest.begin(), rest.end());
    records.erase(rest.begin(), rest.end());
  }
  return chosen;
}

void warn_of_mixtures(const bench::Records& records) {
  std::set<std::tuple<double, std::uint64_t, std::string>> settings;
  for (const bench::Record& record : records)
    settings.emplace(record.time_limit, record.threads.value_or(1), record.version);
  if (settings.size() > 1)
    tell("warning", "these runs differ in their time limit, threads or version");
}

ExitCode run_report(const Arguments& arguments) {
  Output output(arguments);
  PlotOutput plot(arguments);
  const bench::Records records = chosen_runs(arguments, joined_runs(arguments));
  warn_of_mixtures(records);
  plot.write(records);
  const bench::Group runs = bench::group_of(records);
  if (arguments.has("--json")) {
    write_json(output.stream(),
               [&](JsonWriter& json) { bench::write_report(json, runs, plot.measure()); });
  } else {
    bench::write_report(output.stream(), runs, plot.measure());
  }
  output.commit();
  return ExitCode::done;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Make tables, growth rates and plots from the CSV files of 'bench'",
      .examples =
          {"report runs.csv", "report a.csv b.csv --plot cactus.svg --kind cactus",
           "report runs.csv --engine backtrack --engine sat:pairs --plot s.svg --kind scatter"},
      .options = options::join({{{.name = "CSV",
                                  .value = "",
                                  .help = "stored runs, or - for standard input",
                                  .required = true,
                                  .repeatable = true},
                                 {.name = "--engine",
                                  .value = "NAME",
                                  .help = "only this engine; may be repeated, and sets their order",
                                  .repeatable = true},
                                 {"--min-cubes", "N", "only puzzles of at least N cubes"},
                                 {"--max-cubes", "N", "only puzzles of at most N cubes"}},
                                PlotOutput::flags(),
                                options::report()}),
      .run = run_report};
}

}  // namespace insanity::cli

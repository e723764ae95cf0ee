#include "app/bench/report.hpp"

#include <algorithm>

#include "app/bench/joining.hpp"
#include "app/cli/commands/commands.hpp"
#include "app/cli/plot_output.hpp"
#include "app/cli/runs_file.hpp"

namespace insanity::cli {
namespace {

/// Whether the first name is the second, or one that was split from it.
bool goes_by(const std::string& full, const std::string& plain) {
  return full == plain || full.starts_with(plain + "@");
}

/// No figure is worth having from an engine that is wrong, so that ends the report.
void note_disagreements(const Arguments& arguments, const bench::JoinedRuns& joined,
                        std::vector<std::string>& warnings) {
  const auto engines = arguments.all("--engine");
  const auto is_chosen = [&](const std::string& engine) {
    return engines.empty() || std::ranges::any_of(engines, [&](const std::string& chosen) {
             return goes_by(chosen, engine);
           });
  };
  for (const auto& [words, first, second, certain] : joined.disagreements) {
    if (certain && is_chosen(first) && is_chosen(second)) {
      throw CheckError(fmt::format("{} ({} in all); --engine can leave an engine out", words,
                                   count_of(joined.disagreements.size(), "conflict")));
    }
    warnings.push_back(words + (certain ? "" : ", unless two puzzles have that name"));
  }
}

/// Keeps the runs that `--engine`, `--min-cubes` and `--max-cubes` ask for, engine by engine.
bench::Records chosen_runs(const Arguments& arguments, bench::Records records) {
  const std::uint64_t least = arguments.whole("--min-cubes").value_or(0);
  const std::uint64_t most = arguments.whole("--max-cubes").value_or(UINT64_MAX);
  std::erase_if(records, [&](const bench::Record& record) {
    return record.cubes < least || record.cubes > most;
  });
  if (records.empty()) throw InputError("there are no runs to report");
  if (!arguments.has("--pool")) bench::split_unlike_engines(records);
  if (!arguments.has("--engine")) return records;
  bench::Records chosen;
  for (const std::string& engine : arguments.all("--engine")) {
    const auto rest = std::ranges::stable_partition(
        records, [&](const bench::Record& record) { return !goes_by(record.engine, engine); });
    if (rest.empty())
      throw InputError(fmt::format("--engine: there are no runs of {}", quote(engine)));
    chosen.insert(chosen.end(), rest.begin(), rest.end());
    records.erase(rest.begin(), rest.end());
  }
  return chosen;
}

bench::Records with_verdict(const Arguments& arguments, bench::Records records) {
  if (!arguments.has("--verdict")) return records;
  const std::string verdict = arguments.text("--verdict");
  if (verdict != "solved" && verdict != "unsolvable")
    throw InputError(fmt::format("--verdict: {} is not solved or unsolvable", quote(verdict)));
  const auto is_open = [](const bench::Record& run) {
    return run.answer == bench::Outcome::unknown;
  };
  if (const std::size_t open = bench::group_of(records).where(is_open).puzzle_count(); open > 0) {
    tell("note", fmt::format("left out {} with no known answer, so the rest may be the easier ones",
                             count_of(open, "puzzle")));
  }
  std::erase_if(records, [&](const bench::Record& run) { return name_of(run.answer) != verdict; });
  if (records.empty())
    throw InputError(fmt::format("--verdict: none of these puzzles is known to be {}", verdict));
  return records;
}

/// A solver's command may hold commas, so the text is cut where it leaves two engines.
bench::EnginePair engine_pair(const std::string& text, const bench::Group& runs) {
  for (std::size_t at = text.find(','); at != std::string::npos; at = text.find(',', at + 1)) {
    const bench::EnginePair pair{trimmed(text.substr(0, at), " "),
                                 trimmed(text.substr(at + 1), " ")};
    if (pair.first != pair.second && !runs.of_engine(pair.first).records.empty() &&
        !runs.of_engine(pair.second).records.empty())
      return pair;
  }
  std::string names;
  for (const bench::Group& engine : runs.by(&bench::Record::engine))
    names += (names.empty() ? "" : ", ") + quote(engine.name);
  throw InputError(fmt::format("--compare: {} is not A,B for two of {}", quote(text), names));
}

ExitCode run_report(const Arguments& arguments) {
  refuse_outputs_over_runs(arguments);
  require_report_name(arguments);
  Output output(arguments);
  PlotOutput plot(arguments);
  std::vector<bench::Records> files;
  for (const std::string& path : arguments.all("CSV")) files.push_back(load_runs(path));
  bench::JoinedRuns joined = bench::join(files);
  if (joined.repeats > 0)
    tell("note", fmt::format("left out {} that came twice", count_of(joined.repeats, "run")));
  bench::Report report{.runs = {}, .measure = plot.measure()};
  note_disagreements(arguments, joined, report.warnings);

  const bench::Records records =
      with_verdict(arguments, chosen_runs(arguments, std::move(joined.records)));
  report.runs = bench::group_of(records);
  if (arguments.has("--common")) report.runs = bench::on_common_puzzles(report.runs);
  if (report.runs.records.empty()) throw InputError("--common: no puzzle was run by every engine");
  for (const std::string& text : arguments.all("--compare"))
    report.comparisons.push_back(engine_pair(text, report.runs));
  std::ranges::move(bench::differences_among(report.runs), std::back_inserter(report.warnings));
  for (const std::string& warning : report.warnings) tell("warning", warning);

  if (Output* picture = plot.output()) {
    picture->stream() << plot.draw(report.runs);
    picture->commit();
  }
  if (arguments.has("--json")) {
    write_json(output.stream(), [&](JsonWriter& json) { bench::write_report(json, report); });
  } else {
    bench::write_report(output.stream(), report);
  }
  output.commit();
  return ExitCode::done;
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Make tables, growth rates and plots from the CSV files of 'bench'",
          .examples =
              {"report runs.csv --compare cover,sat:pairs --verdict unsolvable",
               "report a.csv b.csv --plot cactus.svg --kind cactus",
               "report runs.csv --engine backtrack --engine sat:pairs --plot s.svg --kind scatter"},
          .options = repeatable(operand("CSV", "stored runs, or - for standard input")) +
                     repeatable(flag("--engine", "NAME",
                                     "only this engine; may be repeated, and sets their order")) +
                     flag("--min-cubes", "N", "only puzzles of at least N cubes") +
                     flag("--max-cubes", "N", "only puzzles of at most N cubes") +
                     flag("--verdict", "ANSWER",
                          "only puzzles that are known to be solved, or unsolvable") +
                     flag("--common", "", "only puzzles that every engine ran") +
                     flag("--pool", "",
                          "take an engine's runs together even if they differ in build, solver "
                          "version or threads") +
                     repeatable(flag("--compare", "A,B",
                                     "pair two engines' times by puzzle; may be repeated")) +
                     PlotOutput::flags() + report_flags,
          .run = run_report};
}

}  // namespace insanity::cli

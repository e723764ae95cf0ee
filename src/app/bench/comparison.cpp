#include "app/bench/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace insanity::bench {
namespace {

/// Times are stored to the microsecond.
constexpr double least_seconds = 1e-6;

std::string engines_of(const Group& runs) {
  std::vector<std::string> names;
  for (const Group& engine : runs.by(&Record::engine)) names.push_back(printable(engine.name));
  return fmt::format("{}", fmt::join(names, ", "));
}

/// Says which engines had each value of a setting, if there are several. A blank is no value.
void note_difference(const Group& runs, const std::string& what, const auto& setting,
                     std::vector<std::string>& sentences) {
  std::vector<std::string> parts;
  for (const Group& value : runs.by(setting)) {
    if (!value.name.empty())
      parts.push_back(fmt::format("{} for {}", printable(value.name), engines_of(value)));
  }
  if (parts.size() > 1)
    sentences.push_back(fmt::format("the runs differ in {}: {}", what, fmt::join(parts, "; ")));
}

/// Nothing if all of the runs were skipped.
std::optional<Observation> median_time(const Group& runs) {
  const Group made = runs.where([](const Record& run) { return run.status != Outcome::skipped; });
  const auto quartiles = made.records.empty() ? std::nullopt : made.quartiles(Measure::seconds);
  return quartiles ? std::optional((*quartiles)[1]) : std::nullopt;
}

}  // namespace

Pairing pair_up(const Group& runs, const EnginePair& engines) {
  Pairing pairing;
  std::vector<double> ratios;
  std::vector<double> bounds;
  bool first_decided_all = true;
  bool second_decided_all = true;
  for (const Group& puzzle : runs.by(specimen_name)) {
    const Group ours = puzzle.of_engine(engines.first);
    const Group theirs = puzzle.of_engine(engines.second);
    if (ours.records.empty() || theirs.records.empty()) continue;
    const auto first = median_time(ours);
    const auto second = median_time(theirs);
    if (!first || !second) {
      ++pairing.skipped;
      continue;
    }
    ++pairing.puzzles;
    // A time-out loses only to a time within its own limit.
    pairing.wins += !first->censored && first->value < second->value ? 1 : 0;
    pairing.losses += !second->censored && second->value < first->value ? 1 : 0;
    if (first->censored && second->censored) continue;
    bounds.push_back(std::max(second->value, least_seconds) /
                     std::max(first->value, least_seconds));
    if (!first->censored && !second->censored) ratios.push_back(bounds.back());
    first_decided_all = first_decided_all && !first->censored;
    second_decided_all = second_decided_all && !second->censored;
  }
  pairing.undecided = pairing.puzzles - ratios.size();
  if (!ratios.empty()) pairing.speedup = geometric_mean(ratios);
  if (bounds.empty()) return pairing;
  if (first_decided_all) pairing.least_speedup = geometric_mean(bounds).factor;
  if (second_decided_all) pairing.most_speedup = geometric_mean(bounds).factor;
  return pairing;
}

Group on_common_puzzles(const Group& runs) {
  const std::size_t engines = runs.by(&Record::engine).size();
  std::map<std::string, bool> common;
  for (const Group& puzzle : runs.by(specimen_name))
    common[puzzle.name] = puzzle.by(&Record::engine).size() == engines;
  return runs.where([&](const Record& run) { return common.at(specimen_name(run)); });
}

std::vector<std::string> differences_among(const Group& runs) {
  std::vector<std::string> sentences;
  if (const Group common = on_common_puzzles(runs); common.records.size() < runs.records.size()) {
    std::vector<std::string> parts;
    for (const Group& engine : runs.by(&Record::engine))
      parts.push_back(fmt::format("{} ran {}", printable(engine.name), engine.puzzle_count()));
    sentences.push_back(fmt::format(
        "the engines ran different puzzles, so their own figures do not compare: {}, and {}",
        fmt::join(parts, ", "),
        common.records.empty()
            ? "none is common to all"
            : fmt::format("--common keeps the {} that all ran", common.puzzle_count())));
  }
  const auto limit = [](const Record& run) { return fmt::format("{:g} s", run.time_limit); };
  note_difference(runs, "their time limit", limit, sentences);
  note_difference(runs, "their threads", &Record::thread_count, sentences);
  note_difference(runs, "their host", &Record::host, sentences);
  note_difference(runs, "this program's version or build", &Record::program, sentences);
  for (const Group& engine : runs.by(&Record::engine))
    note_difference(engine, "the solver's version", &Record::solver_version, sentences);
  return sentences;
}

}  // namespace insanity::bench

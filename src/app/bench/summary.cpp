#include "app/bench/summary.hpp"

#include <algorithm>

#include "support/names.hpp"
#include "support/stats.hpp"

namespace insanity::bench {

std::optional<Observation> observe(const Record& record, Measure measure) {
  const Stats& stats = record.stats;
  std::optional<double> figure;
  for_each_figure([&](std::string_view name, auto member) {
    if (name == name_of(measure)) figure = stats.*member;
  });
  // A run that failed early would not have decided within its limit either.
  if (measure == Measure::seconds) figure = record.seconds.value_or(record.time_limit);
  if (measure == Measure::cpu) figure = record.cpu_seconds;
  if (measure == Measure::memory) figure = stats.peak_memory_mb;
  if (measure == Measure::steps && (stats.nodes || stats.conflicts))
    figure = stats.nodes.value_or(0) + stats.conflicts.value_or(0);
  if (record.decided() && !figure) return std::nullopt;
  return Observation{.value = figure.value_or(0), .censored = !record.decided()};
}

std::size_t Group::count(Outcome status) const {
  return std::ranges::count(records, status, &Record::status);
}

std::size_t Group::decided() const {
  return count(Outcome::solved) + count(Outcome::unsolvable);
}

double Group::par2() const {
  double sum = 0;
  for (const Record* record : records) sum += record->seconds.value_or(2 * record->time_limit);
  return sum / static_cast<double>(records.size());
}

std::optional<std::array<Observation, 3>> Group::quartiles(Measure measure) const {
  std::vector<Observation> all;
  for (const Record* record : records) {
    const auto observation = observe(*record, measure);
    if (!observation) return std::nullopt;
    all.push_back(*observation);
  }
  return std::array{quantile(all, 0.25), quantile(all, 0.5), quantile(all, 0.75)};
}

std::vector<Group> Group::by_answer() const {
  std::vector<Group> parts;
  for (const Outcome answer : {Outcome::solved, Outcome::unsolvable, Outcome::unknown}) {
    Group part = where([&](const Record& record) { return record.answer == answer; });
    part.name = answer == Outcome::unknown ? "open" : name_of(answer);
    if (part.records.empty() && answer != Outcome::unknown) return {};
    if (!part.records.empty()) parts.push_back(std::move(part));
  }
  return parts;
}

Group group_of(const Records& records) {
  Group all;
  for (const Record& record : records) all.records.push_back(&record);
  return all;
}

Verdicts verdicts_of(const Group& group) {
  Verdicts verdicts;
  for (const Group& puzzle : group.by(specimen_name)) {
    if (puzzle.count(Outcome::solved) > 0) {
      ++verdicts.solved;
    } else {
      ++(puzzle.decided() > 0 ? verdicts.unsolvable : verdicts.open);
    }
  }
  return verdicts;
}

}  // namespace insanity::bench

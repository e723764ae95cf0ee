#include "app/bench/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <set>

#include "app/bench/summary.hpp"
#include "render/table.hpp"
#include "support/names.hpp"

namespace insanity::bench {
namespace {

std::string describe_median(const Group& cell) {
  const std::size_t runs = cell.records.size();
  const std::size_t undecided = runs - cell.decided();
  const std::size_t skipped = cell.count(Outcome::skipped);
  if (skipped == runs) return "skipped";
  std::string_view fate =
      cell.count(Outcome::timeout) + skipped == undecided ? "time-out" : "undecided";
  for (const Outcome failure : {Outcome::memout, Outcome::crash}) {
    if (cell.count(failure) == undecided) fate = name_of(failure);
  }
  if (undecided == runs) return std::string(fate);
  const auto quartiles = cell.quartiles(Measure::seconds);
  if (!quartiles || (*quartiles)[1].censored)
    return fmt::format("{} ({}/{})", fate, undecided, runs);
  const std::string median = format_seconds((*quartiles)[1].value);
  return undecided == 0 ? median : fmt::format("{} ({}/{} {})", median, undecided, runs, fate);
}

std::string describe(Observation observation, Measure measure) {
  std::string text = fmt::format("{:.0f}", observation.value);
  if (measure == Measure::seconds || measure == Measure::cpu)
    text = format_seconds(observation.value);
  if (measure == Measure::memory) text = fmt::format("{:.1f} MiB", observation.value);
  return observation.censored ? "> " + text : text;
}

/// Enough digits to show how far a factor is from 1.
std::string describe_factor(double factor) {
  const double zeros = -std::log10(std::max(std::abs(factor - 1), 1e-9));
  return factor > 1e6 ? fmt::format("{:.3g}", factor)
                      : fmt::format("{:.{}f}", factor, std::max(3, static_cast<int>(zeros) + 2));
}

std::string describe_interval(const std::optional<Interval>& interval, const auto& describe_end) {
  return interval ? describe_end(interval->low) + " to " + describe_end(interval->high) : "-";
}

/// A table with a row for each group, and below it one for each answer if it has both.
class SplitTable {
 public:
  using Cells = std::vector<std::string>;

  explicit SplitTable(Cells header) : rows_{std::move(header)} {}

  /// `cells_of` gives those after the `names`, or none to leave a row out.
  void add(const Cells& names, const Group& group, const auto& cells_of) {
    const auto add_row = [&](Cells row, const Group& part) {
      const Cells cells = cells_of(part);
      row.insert(row.end(), cells.begin(), cells.end());
      if (!cells.empty()) rows_.push_back(std::move(row));
    };
    add_row(names, group);
    for (const Group& part : group.by_answer()) {
      Cells row(names.size());
      row.back() = "  " + part.name;
      add_row(row, part);
    }
  }

  void write(std::ostream& out, std::string_view before = "\n") const {
    if (rows_.size() > 1) write_table(out << before, rows_);
  }

 private:
  TextRows rows_;
};

void write_score_table(std::ostream& out, const Group& runs) {
  const Group common = on_common_puzzles(runs);
  const bool unlike = !common.records.empty() && common.records.size() < runs.records.size();
  SplitTable::Cells header{"engine", "runs", "decided", "PAR-2"};
  if (unlike) header.push_back(fmt::format("on the {} that all ran", common.puzzle_count()));
  const std::set<const Record*> shared(common.records.begin(), common.records.end());
  SplitTable table(header);
  for (const Group& engine : runs.by(&Record::engine)) {
    table.add({printable(engine.name)}, engine, [&](const Group& part) {
      std::vector cells{std::to_string(part.records.size()), std::to_string(part.decided()),
                        format_seconds(part.par2())};
      const Group own = part.where([&](const Record& run) { return shared.contains(&run); });
      if (unlike) cells.push_back(own.records.empty() ? "-" : format_seconds(own.par2()));
      return cells;
    });
  }
  table.write(out, "");
}

void write_comparison_table(std::ostream& out, const Report& report) {
  SplitTable table({"first against second", "puzzles", "wins", "losses", "speed-up", "95% interval",
                    "not in the mean", "with time-outs"});
  const auto times = [](double ratio) {
    return ratio < 100 ? fmt::format("{:#.3g}", ratio) : fmt::format("{:.0f}", ratio);
  };
  for (const EnginePair& engines : report.comparisons) {
    table.add({printable(engines.first + " against " + engines.second)}, report.runs,
              [&](const Group& part) -> SplitTable::Cells {
                const auto [puzzles, wins, losses, undecided, skipped, speedup, least, most] =
                    pair_up(part, engines);
                std::string bound = least || most ? "" : "-";
                if (least && !most) bound = "> " + times(*least);
                if (most && !least) bound = "< " + times(*most);
                return {std::to_string(puzzles),
                        std::to_string(wins),
                        std::to_string(losses),
                        speedup ? times(speedup->factor) : "-",
                        describe_interval(speedup ? speedup->interval : std::nullopt, times),
                        fmt::format(
                            "{} timed out or failed{}", undecided,
                            skipped == 0 ? "" : fmt::format(", and {} more were skipped", skipped)),
                        bound};
              });
  }
  table.write(out);
}

void write_growth_table(std::ostream& out, const Group& runs, Measure measure) {
  SplitTable table({"series", "engine", fmt::format("factor in {} for each cube", name_of(measure)),
                    "95% interval", "fitted on sizes", "censored", ""});
  for (const Group& series : runs.by(&Record::series)) {
    for (const Group& engine : series.by(&Record::engine)) {
      table.add({series.name.empty() ? "files" : printable(series.name), printable(engine.name)},
                engine, [&](const Group& part) -> SplitTable::Cells {
                  const auto trend = trend_of(part, measure);
                  if (!trend) return {};
                  return {describe_factor(trend->growth.factor),
                          describe_interval(trend->growth.interval, describe_factor),
                          fmt::format("{} to {}", trend->sizes[0], trend->sizes[1]),
                          fmt::format("{}/{}", trend->censored, trend->runs),
                          trend->shallow ? "start-up may hide the growth" : ""};
                });
    }
  }
  table.write(out);
}

void write_quartile_table(std::ostream& out, const Group& runs, Measure measure) {
  SplitTable table({"puzzle", "engine", "decided", "solved", "lower quartile",
                    fmt::format("median {}", name_of(measure)), "upper quartile"});
  const auto cells_of = [&](const Group& cell) {
    std::vector cells{fmt::format("{}/{}", cell.decided(), cell.records.size()),
                      std::to_string(cell.count(Outcome::solved))};
    const auto quartiles = cell.quartiles(measure);
    for (std::size_t index = 0; index < 3; ++index)
      cells.push_back(quartiles && !cell.all_skipped() ? describe((*quartiles)[index], measure)
                                                       : "-");
    return cells;
  };
  for (const Group& puzzle : runs.by(&Record::kind)) {
    for (const Group& cell : puzzle.by(&Record::engine))
      table.add({printable(puzzle.name), printable(cell.name)}, cell, cells_of);
  }
  table.write(out);
}

}  // namespace

void write_medians(std::ostream& out, const Group& runs) {
  const std::vector<Group> engines = runs.by(&Record::engine);
  TextRows rows{{"puzzle"}};
  for (const Group& engine : engines) rows.front().push_back(engine.name);
  for (const Group& puzzle : runs.by(&Record::puzzle)) {
    rows.push_back({puzzle.name});
    for (const Group& engine : engines) {
      const Group cell = puzzle.of_engine(engine.name);
      rows.back().push_back(cell.records.empty() ? "-" : describe_median(cell));
    }
  }
  write_table(out, rows);
}

void write_report(std::ostream& out, const Report& report) {
  write_score_table(out, report.runs);
  write_comparison_table(out, report);
  write_growth_table(out, report.runs, report.measure);
  write_quartile_table(out, report.runs, report.measure);
}

}  // namespace insanity::bench

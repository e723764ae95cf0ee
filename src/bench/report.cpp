#include "bench/report.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "io/result_writer.hpp"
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
  if (measure == Measure::seconds) text = format_seconds(observation.value);
  if (measure == Measure::memory) text = fmt::format("{:.1f} MiB", observation.value);
  return observation.censored ? "> " + text : text;
}

/// Enough digits to show how far a factor is from 1.
std::string describe_factor(double factor) {
  const double zeros = -std::log10(std::max(std::abs(factor - 1), 1e-9));
  return factor > 1e6 ? fmt::format("{:.3g}", factor)
                      : fmt::format("{:.{}f}", factor, std::max(3, static_cast<int>(zeros) + 2));
}

void write_growth_table(std::ostream& out, const Group& runs, Measure measure) {
  TextRows rows{{"series", "engine", fmt::format("factor in {} for each cube", name_of(measure)),
                 "95% interval"}};
  for (const Group& series : runs.by(&Record::series)) {
    for (const Group& engine : series.by(&Record::engine)) {
      const auto growth = engine.growth(measure);
      if (!growth) continue;
      const auto& interval = growth->interval;
      rows.push_back(
          {series.name.empty() ? "files" : printable(series.name), printable(engine.name),
           describe_factor(growth->factor),
           interval ? describe_factor(interval->low) + " to " + describe_factor(interval->high)
                    : "-"});
    }
  }
  if (rows.size() > 1) write_table(out << '\n', rows);
}

void write_growth(JsonWriter& json, const std::optional<Growth>& growth) {
  // More digits than usual, since a polynomial method's factor is very near 1.
  const auto number = [](double value) { return JsonNumber{fmt::format("{:.10g}", value)}; };
  std::optional<std::array<JsonNumber, 2>> interval;
  if (growth && growth->interval)
    interval = {number(growth->interval->low), number(growth->interval->high)};
  json.member("growth", growth ? std::optional(number(growth->factor)) : std::nullopt)
      .member("growth_interval", interval);
}

void write_cell(JsonWriter& json, const Group& cell, Measure measure) {
  json.member("engine", cell.name)
      .member("runs", cell.records.size())
      .member("decided", cell.decided());
  const auto quartiles = cell.quartiles(measure);
  for (std::size_t index = 0;
       const std::string_view key : {"lower_quartile", "median", "upper_quartile"}) {
    const bool known = quartiles && !(*quartiles)[index].censored;
    json.member(key, known ? std::optional((*quartiles)[index].value) : std::nullopt);
    ++index;
  }
}

}  // namespace

void write_medians(std::ostream& out, const Group& runs) {
  const std::vector<Group> engines = runs.by(&Record::engine);
  TextRows rows{{"puzzle"}};
  for (const Group& engine : engines) rows.front().push_back(engine.name);
  for (const Group& puzzle : runs.by(&Record::puzzle)) {
    rows.push_back({puzzle.name});
    const std::vector<Group> cells = puzzle.by(&Record::engine);
    for (const Group& engine : engines) {
      const auto cell = std::ranges::find(cells, engine.name, &Group::name);
      rows.back().push_back(cell == cells.end() ? "-" : describe_median(*cell));
    }
  }
  write_table(out, rows);
}

void write_runs(JsonWriter& json, const Group& runs) {
  json.member("time_limit", JsonNumber{fmt::format("{}", runs.first().time_limit)});
  json.key("runs").list([&] {
    for (const Record* run : runs.records) {
      json.object([&] {
        json.member("puzzle", run->puzzle)
            .member("cubes", run->cubes)
            .member("seed", run->seed)
            .member("engine", run->engine)
            .member("status", name_of(run->status))
            .member("seconds",
                    run->seconds ? std::optional(json_seconds(*run->seconds)) : std::nullopt)
            .member("colors", run->colors)
            .member("puzzle_hash", run->puzzle_hash)
            .member("version", run->version);
        write_stats(json.key("stats"), run->stats);
      });
    }
  });
}

void write_report(std::ostream& out, const Group& runs, Measure measure) {
  TextRows scores{{"engine", "runs", "decided", "PAR-2"}};
  for (const Group& engine : runs.by(&Record::engine)) {
    scores.push_back({printable(engine.name), std::to_string(engine.records.size()),
                      std::to_string(engine.decided()), format_seconds(engine.par2())});
  }
  write_table(out, scores);
  write_growth_table(out, runs, measure);

  TextRows cells{{"puzzle", "engine", "decided", "solved", "lower quartile",
                  fmt::format("median {}", name_of(measure)), "upper quartile"}};
  for (const Group& puzzle : runs.by(&Record::kind)) {
    for (const Group& cell : puzzle.by(&Record::engine)) {
      cells.push_back({printable(puzzle.name), printable(cell.name),
                       fmt::format("{}/{}", cell.decided(), cell.records.size()),
                       std::to_string(cell.count(Outcome::solved))});
      const auto quartiles = cell.quartiles(measure);
      const bool skipped = cell.count(Outcome::skipped) == cell.records.size();
      for (std::size_t index = 0; index < 3; ++index)
        cells.back().push_back(quartiles && !skipped ? describe((*quartiles)[index], measure)
                                                     : "-");
    }
  }
  write_table(out << '\n', cells);
}

void write_report(JsonWriter& json, const Group& runs, Measure measure) {
  const auto each = [&](std::string_view key, const std::vector<Group>& groups, const auto& write) {
    json.key(key).list([&] {
      for (const Group& group : groups) json.object([&] { write(group); });
    });
  };
  each("engines", runs.by(&Record::engine), [&](const Group& engine) {
    json.member("engine", engine.name)
        .member("runs", engine.records.size())
        .member("decided", engine.decided())
        .member("par2", json_seconds(engine.par2()));
    // One rate for several series would describe none of them.
    write_growth(json, engine.by(&Record::series).size() == 1 ? engine.growth(Measure::seconds)
                                                              : std::nullopt);
  });
  json.member("measure", name_of(measure));
  each("series", runs.by(&Record::series), [&](const Group& series) {
    json.member("series", series.name);
    each("engines", series.by(&Record::engine), [&](const Group& engine) {
      write_growth(json.member("engine", engine.name), engine.growth(measure));
    });
  });
  each("puzzles", runs.by(&Record::kind), [&](const Group& puzzle) {
    const Verdicts verdicts = verdicts_of(puzzle);
    json.member("puzzle", puzzle.name)
        .member("cubes", puzzle.first().cubes)
        .member("colors", puzzle.first().colors)
        .member("solved", verdicts.solved)
        .member("unsolvable", verdicts.unsolvable)
        .member("open", verdicts.open);
    each("engines", puzzle.by(&Record::engine),
         [&](const Group& cell) { write_cell(json, cell, measure); });
  });
}

}  // namespace insanity::bench

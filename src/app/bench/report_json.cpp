#include "app/bench/report.hpp"
#include "app/bench/summary.hpp"
#include "support/names.hpp"
#include "support/stats.hpp"

namespace insanity::bench {
namespace {

void write_each(JsonWriter& json, std::string_view key, const auto& items, const auto& write) {
  json.key(key).list([&] {
    for (const auto& item : items) json.object([&] { write(item); });
  });
}

/// Writes a group's members, and the same again for each answer if it has both.
void write_split(JsonWriter& json, const Group& group, const auto& write) {
  write(group);
  write_each(json, "by_verdict", group.by_answer(), [&](const Group& part) {
    json.member("verdict", part.name);
    write(part);
  });
}

void write_factor(JsonWriter& json, std::string_view key, std::string_view interval_key,
                  const std::optional<Factor>& factor) {
  // More digits than usual, since a polynomial method's factor is very near 1.
  const auto number = [](double value) { return JsonNumber{fmt::format("{:.10g}", value)}; };
  std::optional<std::array<JsonNumber, 2>> interval;
  if (factor && factor->interval)
    interval = {number(factor->interval->low), number(factor->interval->high)};
  json.member(key, factor ? std::optional(number(factor->factor)) : std::nullopt)
      .member(interval_key, interval);
}

void write_trend(JsonWriter& json, const std::optional<Trend>& trend) {
  write_factor(json, "growth", "growth_interval",
               trend ? std::optional(trend->growth) : std::nullopt);
  json.member("growth_sizes", trend ? std::optional(trend->sizes) : std::nullopt)
      .member("growth_runs", trend ? trend->runs : 0)
      .member("growth_censored", trend ? trend->censored : 0);
}

void write_score(JsonWriter& json, const Group& runs) {
  json.member("runs", runs.records.size())
      .member("decided", runs.decided())
      .member("par2", json_seconds(runs.par2()));
}

void write_engines(JsonWriter& json, const Group& runs) {
  const Group common = on_common_puzzles(runs);
  write_each(json, "engines", runs.by(&Record::engine), [&](const Group& engine) {
    write_split(json.member("engine", engine.name), engine,
                [&](const Group& part) { write_score(json, part); });
    const Group own = common.of_engine(engine.name);
    json.member("common_par2",
                own.records.empty() ? std::nullopt : std::optional(json_seconds(own.par2())));
    // One rate for several series would describe none of them.
    write_trend(json, engine.by(&Record::series).size() == 1 ? trend_of(engine, Measure::seconds)
                                                             : std::nullopt);
  });
  json.member("common_puzzles", common.puzzle_count());
}

void write_cell(JsonWriter& json, const Group& cell, Measure measure) {
  json.member("runs", cell.records.size())
      .member("decided", cell.decided())
      .member("skipped", cell.count(Outcome::skipped));
  const auto quartiles = cell.quartiles(measure);
  for (std::size_t index = 0;
       const std::string_view key : {"lower_quartile", "median", "upper_quartile"}) {
    const bool known = quartiles && !(*quartiles)[index].censored;
    json.member(key, known ? std::optional((*quartiles)[index].value) : std::nullopt);
    ++index;
  }
}

void write_pairing(JsonWriter& json, const Pairing& pairing) {
  json.member("puzzles", pairing.puzzles)
      .member("wins", pairing.wins)
      .member("losses", pairing.losses);
  write_factor(json, "speedup", "interval", pairing.speedup);
  json.member("undecided", pairing.undecided).member("skipped", pairing.skipped);
  json.member("speedup_at_least", pairing.least_speedup)
      .member("speedup_at_most", pairing.most_speedup);
}

}  // namespace

void write_runs(JsonWriter& json, const Group& runs) {
  json.member("time_limit", JsonNumber{fmt::format("{}", runs.first().time_limit)});
  write_each(json, "runs", runs.records, [&](const Record* run) {
    json.member("puzzle", run->puzzle)
        .member("cubes", run->cubes)
        .member("seed", run->seed)
        .member("engine", run->engine)
        .member("status", name_of(run->status))
        .member("seconds", run->seconds ? std::optional(json_seconds(*run->seconds)) : std::nullopt)
        .member("colors", run->colors)
        .member("puzzle_hash", run->puzzle_hash)
        .member("version", run->version)
        .member("cpu_seconds", run->cpu_seconds)
        .member("host", run->host)
        .member("solver_version", run->solver_version)
        .member("build", run->build);
    write_stats(json.key("stats"), run->stats);
  });
}

void write_report(JsonWriter& json, const Report& report) {
  const Group& runs = report.runs;
  write_engines(json, runs);
  json.member("measure", name_of(report.measure));
  write_each(json, "series", runs.by(&Record::series), [&](const Group& series) {
    json.member("series", series.name);
    write_each(json, "engines", series.by(&Record::engine), [&](const Group& engine) {
      write_split(json.member("engine", engine.name), engine,
                  [&](const Group& part) { write_trend(json, trend_of(part, report.measure)); });
    });
  });
  write_each(json, "puzzles", runs.by(&Record::kind), [&](const Group& puzzle) {
    const Verdicts verdicts = verdicts_of(puzzle);
    json.member("puzzle", puzzle.name)
        .member("cubes", puzzle.first().cubes)
        .member("colors", puzzle.first().colors)
        .member("solved", verdicts.solved)
        .member("unsolvable", verdicts.unsolvable)
        .member("open", verdicts.open);
    write_each(json, "engines", puzzle.by(&Record::engine), [&](const Group& cell) {
      write_split(json.member("engine", cell.name), cell,
                  [&](const Group& part) { write_cell(json, part, report.measure); });
    });
  });
  write_each(json, "comparisons", report.comparisons, [&](const EnginePair& engines) {
    write_split(json.member("first", engines.first).member("second", engines.second), runs,
                [&](const Group& part) { write_pairing(json, pair_up(part, engines)); });
  });
  json.member("warnings", report.warnings);
}

}  // namespace insanity::bench

#include "app/bench/report.hpp"

#include <algorithm>
#include <set>

#include "app/bench/comparison.hpp"
#include "support/names.hpp"

namespace insanity::bench {
namespace {

std::string colors_name(const Record& record) {
  return std::to_string(record.colors.value_or(record.cubes));
}

std::string unit_of(Measure measure) {
  if (measure == Measure::cpu) return "CPU seconds";
  if (measure == Measure::steps) return "nodes or conflicts";
  return measure == Measure::memory ? "peak MiB" : std::string(name_of(measure));
}

Reading reading_of(Observation observation) {
  return {.value = observation.value, .beyond = observation.censored};
}

void sort_marks(Series& series) {
  std::ranges::stable_sort(series.marks, {}, [](const Mark& mark) { return mark.x.value; });
}

/// The medians of one engine in one series, with their quartiles. Files are unrelated, so each is
/// a point of its own.
Series scaling_series(const Group& engine, std::string name, Measure measure) {
  const bool files = engine.first().family.empty();
  Series series{.name = std::move(name), .joined = !files};
  for (const Group& cell : engine.by(&Record::puzzle)) {
    const auto quartiles = cell.quartiles(measure);
    if (!quartiles || cell.all_skipped()) continue;
    const auto [lower, median, upper] = *quartiles;
    Mark mark{
        .x = {static_cast<double>(cell.first().cubes)}, .y = reading_of(median), .hollow = files};
    if (cell.records.size() > 1 && !median.censored)
      mark.bar = {reading_of(lower), reading_of(upper)};
    series.marks.push_back(mark);
  }
  sort_marks(series);
  return series;
}

Chart scaling(const Group& runs, Measure measure) {
  std::set<std::uint64_t> sizes;
  for (const Record* record : runs.records) sizes.insert(record->cubes);
  Chart chart{
      .x = {.label = "cubes", .logarithmic = *sizes.rbegin() > 30 * *sizes.begin(), .whole = true},
      .y = {.label = fmt::format("median {} (log scale)", unit_of(measure)), .logarithmic = true}};
  const std::vector<Group> all_series = runs.by(&Record::series);
  for (const Group& series : all_series) {
    const bool named = all_series.size() > 1 && !series.name.empty();
    for (const Group& engine : series.by(&Record::engine))
      chart.series.push_back(
          scaling_series(engine, named ? engine.name + ", " + series.name : engine.name, measure));
  }
  return chart;
}

Chart cactus(const Group& runs, Measure measure) {
  Chart chart{.x = {.label = "puzzles decided", .whole = true, .covers = {0}},
              .y = {.label = unit_of(measure) + " for each (log scale)", .logarithmic = true}};
  // A plot travels without the warnings of its report.
  const Group common = on_common_puzzles(runs);
  if (common.records.size() < runs.records.size()) {
    chart.x.label += common.records.empty()
                         ? " (the engines ran different ones)"
                         : fmt::format(", of the {} that all ran", common.puzzle_count());
  }
  for (const Group& engine : (common.records.empty() ? runs : common).by(&Record::engine)) {
    chart.x.covers.push_back(static_cast<double>(engine.records.size()));
    std::multiset<double> costs;
    for (const Record* record : engine.records) {
      if (const auto cost = observe(*record, measure); cost && !cost->censored)
        costs.insert(cost->value);
    }
    Series series{.name = engine.name};
    for (const double cost : costs)
      series.marks.push_back({.x = {static_cast<double>(series.marks.size() + 1)}, .y = {cost}});
    chart.series.push_back(std::move(series));
  }
  return chart;
}

Chart scatter(const Group& runs, Measure measure) {
  const std::vector<Group> engines = runs.by(&Record::engine);
  if (engines.size() < 2) throw InputError("a scatter plot needs the runs of two engines");
  const auto axis = [&](const Group& engine) {
    return ChartAxis{.label = fmt::format("{}, {}", engine.name, unit_of(measure)),
                     .logarithmic = true};
  };
  Chart chart{.x = axis(engines[0]), .y = axis(engines[1]), .diagonal = true};
  for (const std::string name : {"solved", "unsolvable", "open"})
    chart.series.push_back({.name = name, .joined = false});
  for (const Group& puzzle : runs.by(specimen_name)) {
    std::array<std::optional<Observation>, 2> costs;
    for (const Record* record : puzzle.records) {
      for (const std::size_t which : {0, 1}) {
        if (record->engine == engines[which].name && record->status != Outcome::skipped)
          costs.at(which) = observe(*record, measure);
      }
    }
    const auto& [x, y] = costs;
    const Verdicts verdicts = verdicts_of(puzzle);
    if (x && y)
      chart.series[verdicts.unsolvable + (2 * verdicts.open)].marks.push_back(
          {.x = reading_of(*x), .y = reading_of(*y), .hollow = true});
  }
  std::erase_if(chart.series, [](const Series& series) { return series.marks.empty(); });
  return chart;
}

/// A mark is at the share that is known to be solvable. Its bar is Wilson's interval, stretched to
/// allow for either verdict on the puzzles that are open.
Chart transition(const Group& runs) {
  if (std::ranges::any_of(runs.records, [](const Record* record) { return !record->colors; }))
    throw InputError(
        "a transition plot needs the column 'colors', which version 1 of the CSV lacks");
  const bool per_cube = runs.by(&Record::size).size() > 1;
  Chart chart{.x = {.label = per_cube ? "colors for each cube" : "colors", .whole = !per_cube},
              .y = {.label = "share solvable", .covers = {0, 1}}};
  const std::vector<Group> families = runs.by(&Record::family);
  for (const Group& family : families) {
    for (const Group& size : family.by(&Record::size)) {
      const std::uint64_t cubes = size.first().cubes;
      Series series{.name = count_of(cubes, "cube")};
      if (families.size() > 1 && !family.name.empty()) series.name += ", " + family.name;
      for (const Group& point : size.by(colors_name)) {
        const auto [solved, unsolvable, open] = verdicts_of(point);
        const std::size_t all = solved + unsolvable + open;
        const auto colors = static_cast<double>(point.first().colors.value_or(0));
        series.marks.push_back({.x = {per_cube ? colors / static_cast<double>(cubes) : colors},
                                .y = {static_cast<double>(solved) / static_cast<double>(all)},
                                .bar = std::pair{Reading{wilson_interval(solved, all).low},
                                                 Reading{wilson_interval(solved + open, all).high}},
                                .hollow = open > 0});
      }
      sort_marks(series);
      chart.series.push_back(std::move(series));
    }
  }
  return chart;
}

}  // namespace

PlotKind usual_kind(const Group& runs) {
  if (runs.first().family.empty()) return PlotKind::cactus;
  if (runs.by(&Record::color_rule).size() > runs.by(&Record::size).size())
    return PlotKind::transition;
  return PlotKind::scaling;
}

Chart plot(const Group& runs, PlotKind kind, Measure measure) {
  Chart chart = [&] {
    if (kind == PlotKind::scaling) return scaling(runs, measure);
    if (kind == PlotKind::cactus) return cactus(runs, measure);
    return kind == PlotKind::scatter ? scatter(runs, measure) : transition(runs);
  }();
  const bool empty =
      std::ranges::all_of(chart.series, [](const Series& series) { return series.marks.empty(); });
  if (empty && kind == PlotKind::scatter)
    throw InputError(
        fmt::format("the two engines have {} for no puzzle in common", name_of(measure)));
  if (empty && measure != Measure::seconds)
    throw InputError(fmt::format("these runs have no {} to plot", name_of(measure)));
  const std::size_t late = runs.count(Outcome::timeout) + runs.count(Outcome::skipped);
  chart.beyond = runs.decided() + late == runs.records.size() ? "time-out" : "undecided";
  if (runs.by(&Record::family).size() == 1) chart.title = runs.first().family;
  const auto settings = [](const Record& run) {
    return fmt::format("{} {}", run.time_limit, run.threads.value_or(1));
  };
  if (kind != PlotKind::transition && runs.by(settings).size() > 1)
    chart.x.label += " (the runs differ in time limit or threads)";
  return chart;
}

}  // namespace insanity::bench

#pragma once

#include <array>
#include <iosfwd>
#include "app/bench/comparison.hpp"
#include "app/bench/summary.hpp"
#include "render/chart.hpp"
#include "support/json_writer.hpp"

namespace insanity::bench {

/// A table of median times, with a column for each engine.
void write_medians(std::ostream& out, const Group& runs);

/// The members of `bench --json`: each run.
void write_runs(JsonWriter& json, const Group& runs);

struct Report {
  Group runs;
  Measure measure = Measure::seconds;
  std::vector<EnginePair> comparisons{};
  /// For the JSON. The text leaves them to its caller.
  std::vector<std::string> warnings{};
};

/// Each engine's score, the comparisons, the growth in each series, and the quartiles for each kind
/// of puzzle.
void write_report(std::ostream& out, const Report& report);
void write_report(JsonWriter& json, const Report& report);

enum class PlotKind : std::uint8_t { scaling, cactus, scatter, transition };

constexpr auto names_of(PlotKind /*kind*/) {
  return std::to_array<std::string_view>({"scaling", "cactus", "scatter", "transition"});
}

/// The kind that suits these runs: by size if they have several, or else by colors, or a cactus.
PlotKind usual_kind(const Group& runs);

/// Throws `InputError` if the runs cannot make such a plot.
Chart plot(const Group& runs, PlotKind kind, Measure measure);

}  // namespace insanity::bench

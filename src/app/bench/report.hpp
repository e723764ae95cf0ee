#pragma once

#include <iosfwd>

#include "app/bench/comparison.hpp"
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

}  // namespace insanity::bench

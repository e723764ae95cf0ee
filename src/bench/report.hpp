#pragma once

#include <iosfwd>

#include "bench/summary.hpp"
#include "io/json_writer.hpp"

namespace insanity::bench {

/// A table of median times, with a column for each engine.
void write_medians(std::ostream& out, const Group& runs);

/// The members of `bench --json`: each run.
void write_runs(JsonWriter& json, const Group& runs);

/// Each engine's score, its growth in each series, and the quartiles for each kind of puzzle.
void write_report(std::ostream& out, const Group& runs, Measure measure);
void write_report(JsonWriter& json, const Group& runs, Measure measure);

}  // namespace insanity::bench

#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bench/bench.hpp"

namespace insanity::bench {

/// Medians, with time-outs shown as such.
void write_medians(std::ostream& out, const Plan& plan, const std::vector<Run>& runs);

/// A line for each run. A time-out has no seconds.
void write_csv(std::ostream& out, const Plan& plan, const std::vector<Run>& runs);
void write_runs(std::ostream& out, const Plan& plan, const std::vector<Run>& runs);

/// Median time, on a log scale, against cubes, as SVG.
std::string plot(const Plan& plan, const std::vector<Run>& runs);

}  // namespace insanity::bench

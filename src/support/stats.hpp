#pragma once

#include <string_view>

#include "insanity/stats.hpp"

namespace insanity {

/// Calls `visit` with each figure's name in JSON and CSV, and a pointer to that member.
void for_each_figure(const auto& visit) {
  using namespace std::string_view_literals;
  visit("nodes"sv, &Stats::nodes);
  visit("decisions"sv, &Stats::decisions);
  visit("conflicts"sv, &Stats::conflicts);
  visit("propagations"sv, &Stats::propagations);
  visit("peak_memory_mb"sv, &Stats::peak_memory_mb);
  visit("variables"sv, &Stats::variables);
  visit("clauses"sv, &Stats::clauses);
  visit("encoding_seconds"sv, &Stats::encoding_seconds);
  visit("solving_seconds"sv, &Stats::solving_seconds);
}

/// Adds up the figures, but keeps the larger peak of memory.
void accumulate(Stats& total, const Stats& part);

class JsonWriter;

/// One object with all of the figures.
void write_stats(JsonWriter& json, const Stats& stats);

/// The most memory that this process has held, in MiB, if the system tells.
std::optional<double> peak_memory_mb();

}  // namespace insanity

#pragma once

#include <string>
#include <vector>

#include "app/bench/record.hpp"

namespace insanity::bench {

struct Disagreement {
  std::string words;
  std::string first_engine;
  std::string second_engine;
  /// Version 1 of the CSV has no hashes, and equal names in two files need not be one puzzle.
  bool certain = true;
};

struct JoinedRuns {
  /// Each has its `answer`.
  Records records;
  /// How many were left out, since they came twice.
  std::size_t repeats = 0;
  std::vector<Disagreement> disagreements;
};

JoinedRuns join(const std::vector<Records>& files);

/// One figure for an engine's runs by several builds, solver versions or numbers of threads would
/// describe none of them. So each of those becomes an engine, named as in `graph@0.2.0`.
void split_unlike_engines(Records& records);

}  // namespace insanity::bench

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "insanity/limits.hpp"
#include "insanity/solve.hpp"

namespace insanity::bench {

struct Contestant {
  std::string name;
  SolveOptions options;
};

/// A row of the table: one size of a family, or one file.
struct Row {
  std::string name;
  std::size_t cubes = 0;
  std::vector<std::uint64_t> seeds;
  std::function<Puzzle(std::uint64_t seed)> puzzle;
};

struct Plan {
  std::string title;
  std::vector<Row> rows{};
  std::vector<Contestant> contestants{};
  double time_limit = 0;
  /// Skip a contestant's later rows once most of its runs in a row have timed out.
  bool give_up = false;
};

struct Run {
  std::size_t row = 0;
  std::size_t contestant = 0;
  std::uint64_t seed = 0;
  Status status = Status::unknown;
  bool timed_out = false;
  /// Only a run that decided has a time.
  std::optional<double> seconds{};
};

/// The runs of one contestant in one row.
struct Cell {
  std::size_t runs = 0;
  std::size_t timed_out = 0;
  std::size_t undecided = 0;
  /// Nothing if that falls on an undecided run.
  std::optional<double> median{};
};

Cell summarize(const std::vector<Run>& runs, std::size_t row, std::size_t contestant);

/// Appends each run as it ends, so that they are kept if this throws or is canceled. Each run gets
/// the plan's time limit. Throws `CheckError` if two contestants disagree.
void run(const Plan& plan, const Limits& limits, std::vector<Run>& runs);

}  // namespace insanity::bench

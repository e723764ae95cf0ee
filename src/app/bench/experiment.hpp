#pragma once

#include <functional>
#include <string>
#include <vector>
#include "app/bench/record.hpp"
#include "insanity/limits.hpp"
#include "insanity/solve.hpp"
#include "support/budget.hpp"

namespace insanity::bench {

struct Contestant {
  std::string name;
  SolveOptions options;
  /// The same options, as flags of `solve`.
  std::vector<std::string> flags;
  /// If this is empty, each run tells what its solver printed.
  std::string version;
};

/// A row of the table: one size of a family, or one file.
struct Row {
  /// What all of its records have in common.
  Record common;
  Shape shape;
  std::vector<std::uint64_t> seeds;
  std::function<Puzzle(std::uint64_t seed)> puzzle;
};

struct Plan {
  std::vector<Row> rows{};
  std::vector<Contestant> contestants{};
  /// Skip the rest of a series for a contestant once most of its runs in a row have timed out.
  bool give_up = false;
  /// If set, it is given each puzzle, and returns the name under which it has stored it.
  std::function<std::string(const Puzzle&, const Record&)> save{};
};

/// Throws `InputError`, which names `source` and the difference, unless each record is a run that
/// the plan would make, on the same puzzle, within the same limits, and with the same programs and
/// processor.
void check_resumable(const Plan& plan, const Records& records, const std::string& source);

/// Makes the plan's runs that are not among the `earlier` ones, as many at once as there are
/// threads. Calls `keep` with each as it ends, one call at a time. Ends quietly if it is canceled.
/// Throws `CheckError` if two contestants disagree or an answer is false.
void run(const Plan& plan, const Records& earlier, const Limits& limits,
         const std::function<void(const Record&)>& keep);

/// Puts the plan's records in its order, whatever order they ended in.
void sort_by_plan(const Plan& plan, Records& records);

/// Fills in the outcome of one run, by running `solve` in a process of its own on the puzzle's
/// file, with the record's limits and these flags. Tells whether an answer failed its check.
/// Throws `SystemError` if a program cannot start or write, and `Stopped` if the budget ends.
bool run_trial(Record& record, const std::string& path, const std::vector<std::string>& flags,
               const Budget& budget);

// What a paper must state about a run.

/// The processor and the system, and never the machine's name.
std::string describe_host();

/// A hash of the running program's file, so that another source, compiler or flag gives another.
/// It starts with a letter, so that no spreadsheet takes it for a number.
std::string describe_build();

/// Of what decides with these options. It is empty for an outside solver that is not known to
/// answer `--version`, since any other program might take that for a file.
std::string solver_version_of(const SolveOptions& options);

}  // namespace insanity::bench

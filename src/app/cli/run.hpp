#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>
#include "app/cli/arguments.hpp"
#include "app/cli/command.hpp"
#include "app/cli/output.hpp"
#include "app/cli/signals.hpp"
#include "app/cli/undecided.hpp"
#include "insanity/limits.hpp"
#include "insanity/solve.hpp"
#include "support/json_writer.hpp"

namespace insanity::cli {

/// Reads `--threads` and `--time-limit`, and starts the clock.
Limits limits_from(const Arguments& arguments, unsigned default_threads = 0);

/// Whether a terminal or `--progress` asks for progress.
bool wants_progress(const Arguments& arguments);

/// Calls `work` with limits that a signal ends and that show progress if that is wanted.
void long_run(Limits limits, bool show_progress, const std::function<void(const Limits&)>& work);

/// What `--shard` says.
std::optional<Shard> shard_from(const Arguments& arguments);

/// One run of a command: its outputs, and its time limit.
///
/// A search stops by itself and reports what it has. Reading and the other steps cannot, so until
/// the output is taken, a thread stands by to end the program at the deadline, and at a signal if
/// there are files to see to. A search gets a little longer, which only a pass over a huge puzzle
/// can exceed.
class Run {
 public:
  /// `answer_keys` are the JSON keys that are null if there is no answer. A command with none
  /// writes no result then.
  Run(const Arguments& arguments, std::vector<std::string_view> answer_keys,
      unsigned default_threads = 0);
  ~Run() { stand_down(); }

  /// Holds the puzzle that the run is about, by which earlier answers are judged. Call it once.
  const Puzzle& about(Puzzle puzzle);

  /// Calls `work` with the limits.
  template <typename Work>
  auto search(const Work& work) {
    return search(work, wants_progress(arguments_));
  }
  template <typename Work>
  auto search(const Work& work, bool show_progress) {
    searching_ = true;
    std::optional<decltype(work(limits_))> answer;
    long_run(limits_, show_progress, [&](const Limits& own) { answer.emplace(work(own)); });
    return std::move(*answer);  // NOLINT(bugprone-unchecked-optional-access): or it has thrown.
  }

  /// For an answer in hand, which is written whole however late it is.
  Output& output() {
    stand_down();
    return output_;
  }

  /// For a command without `answer_keys` whose work is its writing, so the limit still holds.
  std::ostream& stream() { return output_.stream(); }

  /// The stream of `--write`, `--proof` or `--vipr`, or null without that flag.
  std::ostream* second(const std::string& flag);

  /// Commits that output, as an answer that is `final` or as a best so far. Otherwise it gets
  /// nothing.
  void commit_second(const std::string& flag, bool final = true);

  /// Prints an answer, with `--json` as one object, and gives the exit code for it.
  ExitCode print(const Answer& answer);

  /// Prints that a limit has left no answer.
  ExitCode undecided();

  /// Reads `FILE`, and calls `answer` to print the answer for its puzzle. With `--each` it
  /// does so for each of several puzzles, with a time limit for each.
  ExitCode answer_puzzles(const std::function<ExitCode(const Puzzle&)>& answer);

  /// For a command whose best so far is an answer. Ends the search early enough to write that,
  /// and tells whether any time is left for it.
  [[nodiscard]] bool leave_time_to_finish(const Puzzle& puzzle);

  /// Commits the output, by the rule for undecided runs if `code` says so. Gives the exit code.
  ExitCode finish(ExitCode code);

  /// In place of that, for a command without `answer_keys` that has nothing to write.
  ExitCode give_up();

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }

 private:
  void stand_by(std::chrono::steady_clock::time_point deadline);
  void stand_down();
  ExitCode conclude(ExitCode code);
  /// Ties a text in a file to its puzzle, for a later run that must judge it.
  void sign_text(ExitCode code);
  [[nodiscard]] const Puzzle& current_puzzle() const {
    return puzzles_.at(std::max<std::size_t>(puzzle_number_, 1) - 1);
  }
  [[nodiscard]] Question question() const { return {question_, puzzles_}; }
  void write(const Answer& answer);

  const Arguments& arguments_;
  std::vector<std::string_view> answer_keys_;
  Limits limits_;
  std::string question_;
  std::vector<Puzzle> puzzles_;
  Output output_;
  /// Those that are not committed yet, by their flags.
  std::map<std::string, Output> second_outputs_;
  std::optional<GentleStop> gentle_;
  /// With `--each`, the number of the puzzle that is being answered, from 1, and its name.
  std::size_t puzzle_number_ = 0;
  std::string puzzle_name_;
  std::mutex mutex_;
  std::condition_variable standing_down_;
  bool stood_down_ = false;
  std::atomic<bool> searching_ = false;
  std::jthread watcher_;
};

}  // namespace insanity::cli

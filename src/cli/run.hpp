#pragma once

#include <condition_variable>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include "cli/command.hpp"
#include "cli/long_run.hpp"
#include "cli/output.hpp"

namespace insanity::cli {

/// One run of a command: its output, and its time limit.
///
/// A search stops by itself and reports what it has. Reading and the other steps cannot, so until
/// a search starts or the output is taken, a thread stands by to end the program at the deadline.
class Run {
 public:
  /// `answer_keys` are the JSON keys that are null if there is no answer. A command with none
  /// writes no result then.
  Run(const Arguments& arguments, std::vector<std::string_view> answer_keys,
      unsigned default_threads = 0);
  ~Run() { stand_down(); }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  /// Calls `work` with the limits.
  template <typename Work>
  auto search(const Work& work) {
    return search(work, wants_progress(arguments_));
  }
  template <typename Work>
  auto search(const Work& work, bool show_progress) {
    stand_down();
    return long_run(limits_, show_progress, work);
  }

  /// For an answer in hand, which is written whole however late it is.
  Output& output() {
    stand_down();
    return output_;
  }

  /// For a command without `answer_keys` whose work is its writing, so the limit still holds.
  std::ostream& stream() { return output_.stream(); }

  /// Ends a run that a limit has left without an answer.
  ExitCode undecided();

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] bool json() const { return arguments_.has("--json"); }

 private:
  void stand_by(std::chrono::steady_clock::time_point deadline);
  void stand_down();

  const Arguments& arguments_;
  std::vector<std::string_view> answer_keys_;
  Limits limits_;
  Output output_;
  std::mutex mutex_;
  std::condition_variable standing_down_;
  bool stood_down_ = false;
  std::jthread watcher_;
};

}  // namespace insanity::cli

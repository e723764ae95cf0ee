#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "insanity/limits.hpp"
#include "support/budget.hpp"

namespace insanity::cli {

/// After a second, shows on standard error what a long run is doing: on a terminal in one line
/// that is rewritten and in the end erased, and elsewhere a line at a time.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void update(const Progress& progress);

 private:
  void keep_showing();
  [[nodiscard]] std::string describe() const;

  /// A stage's fraction, and when it was seen.
  struct Mark {
    double seconds = 0;
    double fraction = 0;
  };

  Stopwatch watch_;
  std::mutex mutex_;
  std::condition_variable ending_;
  bool ended_ = false;
  std::string stage_ = "working";
  std::optional<Mark> first_;
  Mark latest_;
  std::jthread thread_;
};

}  // namespace insanity::cli

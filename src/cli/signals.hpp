#pragma once

#include <atomic>

namespace insanity::cli {

/// From here on, SIGINT, SIGTERM and SIGHUP end the program with exit code 3, leaving no temporary
/// file; and a closed pipe or a file that is too large is a failed write.
void handle_signals();

/// Set once one of those signals has come.
const std::atomic<bool>& interrupted();

/// While one lives, a signal only sets that flag, so that the work can stop and still report.
class GentleStop {
 public:
  GentleStop();
  ~GentleStop();
  GentleStop(const GentleStop&) = delete;
  GentleStop& operator=(const GentleStop&) = delete;
};

/// While one lives, its file is removed if a signal ends the program. The path must outlive it.
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(const char* path);
  ~RemovedOnSignal();
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;

 private:
  std::atomic<const char*>* slot_ = nullptr;
};

}  // namespace insanity::cli

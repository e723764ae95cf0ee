#pragma once

#include <atomic>
#include <string_view>

#include "app/cli/command.hpp"

namespace insanity::cli {

/// From here on, no signal but SIGKILL leaves a temporary file. SIGINT, SIGTERM and SIGHUP end the
/// program with exit code 3, and a closed pipe or a file that is too large is a failed write. A
/// library that exits or crashes for lack of memory gives exit code 2.
void handle_signals();

/// Removes the temporary files, and ends the program. Safe in a signal handler and in any thread.
[[noreturn]] void end_now(std::string_view message, ExitCode code);

/// The same, but as if the signal had not been caught.
[[noreturn]] void end_by(int signal);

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

}  // namespace insanity::cli

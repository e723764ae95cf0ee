#include "app/cli/long_run.hpp"

#include <unistd.h>

namespace insanity::cli {

Limits limits_from(const Arguments& arguments, unsigned default_threads) {
  constexpr unsigned max_threads = 1024;
  Limits limits{.threads = static_cast<unsigned>(
                    arguments.whole("--threads", 1, max_threads).value_or(default_threads))};
  if (const auto seconds = arguments.positive("--time-limit"))
    limits.deadline = deadline_after(*seconds);
  return limits;
}

bool wants_progress(const Arguments& arguments) {
  return arguments.has("--progress") || isatty(STDERR_FILENO) != 0;
}

}  // namespace insanity::cli

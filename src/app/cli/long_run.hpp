#pragma once

#include "app/cli/arguments.hpp"
#include "app/cli/signals.hpp"
#include "insanity/limits.hpp"

namespace insanity::cli {

/// Reads `--threads` and `--time-limit`, and starts the clock.
Limits limits_from(const Arguments& arguments, unsigned default_threads = 0);

/// Whether a terminal or `--progress` asks for progress.
bool wants_progress(const Arguments& arguments);

/// Calls `work` with limits that a signal ends and that show progress if that is wanted.
void long_run(Limits limits, bool show_progress, const std::function<void(const Limits&)>& work);

}  // namespace insanity::cli

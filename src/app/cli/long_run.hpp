#pragma once

#include <memory>

#include "app/cli/arguments.hpp"
#include "app/cli/progress_line.hpp"
#include "app/cli/signals.hpp"
#include "insanity/limits.hpp"

namespace insanity::cli {

/// Reads `--threads` and `--time-limit`, and starts the clock.
Limits limits_from(const Arguments& arguments, unsigned default_threads = 0);

/// Whether a terminal or `--progress` asks for progress.
bool wants_progress(const Arguments& arguments);

/// Calls `work` with limits that a signal ends and that show progress if that is wanted.
template <typename Work>
auto long_run(Limits limits, bool show_progress, const Work& work) {
  const GentleStop gentle;
  limits.cancel = &interrupted();
  const auto line = show_progress ? std::make_unique<ProgressLine>() : nullptr;
  if (line) limits.on_progress = [&](const Progress& progress) { line->update(progress); };
  return work(limits);
}

}  // namespace insanity::cli

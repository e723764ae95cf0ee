#include "app/cli/run.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "app/cli/output.hpp"
#include "insanity/job.hpp"
#include "support/budget.hpp"
#include "support/text.hpp"

namespace insanity::cli {
namespace {

std::string describe(const Job::Report& report, double seconds) {
  std::string text = fmt::format("[{}] {}", format_seconds(seconds), report.stage);
  if (report.fraction) text += fmt::format(": {:.1f}%", 100 * *report.fraction);
  if (report.seconds_left)
    text += fmt::format(", about {} left", format_seconds(*report.seconds_left));
  return text;
}

/// After a second, shows on standard error what the job is doing: on a terminal in one line that is
/// rewritten and in the end erased, and elsewhere a line at a time.
void keep_showing(const Job& job) {
  using namespace std::chrono_literals;
  const bool terminal = isatty(STDERR_FILENO) != 0;
  const Stopwatch watch;
  bool shown = false;
  for (auto pause = 1000ms; job.wait(pause) == Job::State::working; shown = true) {
    const std::string text = describe(job.progress(), watch.seconds());
    std::cerr << (terminal ? "\r" + text.substr(0, terminal_width(STDERR_FILENO) - 1) + "\x1b[K"
                           : text + "\n");
    pause = terminal ? 200ms : 10'000ms;
  }
  if (shown && terminal) std::cerr << "\r\x1b[K";
}

}  // namespace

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

void long_run(Limits limits, bool show_progress, const std::function<void(const Limits&)>& work) {
  const GentleStop gentle;
  limits.cancel = &interrupted();
  Job job(std::move(limits));
  const std::jthread line =
      show_progress ? std::jthread(keep_showing, std::cref(job)) : std::jthread();
  job.run([&](const Limits& own, const Job::Pause& /*pause*/) { work(own); });
  job.rethrow_failure();
}

}  // namespace insanity::cli

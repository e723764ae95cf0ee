#include "app/cli/progress_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "app/cli/terminal.hpp"
#include "support/text.hpp"

namespace insanity::cli {
namespace {

using namespace std::chrono_literals;

}  // namespace

ProgressLine::ProgressLine() : thread_([this] { keep_showing(); }) {}

ProgressLine::~ProgressLine() {
  const std::scoped_lock lock(mutex_);
  ended_ = true;
  ending_.notify_one();
}

void ProgressLine::update(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  // Where methods take turns, the one that knows how far it is has more to tell.
  constexpr double sticky_seconds = 2;
  const Mark now{.seconds = watch_.seconds(), .fraction = progress.fraction.value_or(0)};
  if (first_ && !progress.fraction && now.seconds - latest_.seconds < sticky_seconds) return;
  if (progress.stage != stage_ || now.fraction < latest_.fraction / 2) first_.reset();
  stage_ = progress.stage;
  if (progress.fraction && !first_) first_ = now;
  latest_ = now;
}

std::string ProgressLine::describe() const {
  std::string text = fmt::format("[{}] {}", format_seconds(watch_.seconds()), stage_);
  if (!first_) return text;
  text += fmt::format(": {:.1f}%", 100 * latest_.fraction);
  const double gained = latest_.fraction - first_->fraction;
  if (gained <= 0) return text;
  const double left = (1 - latest_.fraction) * (latest_.seconds - first_->seconds) / gained;
  return fmt::format("{}, about {} left", text, format_seconds(left));
}

void ProgressLine::keep_showing() {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  std::unique_lock lock(mutex_);
  bool shown = false;
  for (auto pause = 1000ms; !ending_.wait_for(lock, pause, [this] { return ended_; });) {
    std::cerr << (terminal
                      ? "\r" + describe().substr(0, terminal_width(STDERR_FILENO) - 1) + "\x1b[K"
                      : describe() + "\n");
    pause = terminal ? 200ms : 10'000ms;
    shown = true;
  }
  if (shown && terminal) std::cerr << "\r\x1b[K";
}

}  // namespace insanity::cli

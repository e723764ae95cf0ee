#include "cli/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/verdict.hpp"

namespace insanity::cli {

Run::Run(const Arguments& arguments, std::vector<std::string_view> answer_keys,
         unsigned default_threads)
    : arguments_(arguments),
      answer_keys_(std::move(answer_keys)),
      limits_(limits_from(arguments, default_threads)),
      output_(arguments) {
  // However short the limit, a small file is read, so that the result can tell its size.
  constexpr double least_seconds = 0.2;
  if (!limits_.deadline) return;
  watcher_ =
      std::jthread([this, deadline = std::max(*limits_.deadline, deadline_after(least_seconds))] {
        stand_by(deadline);
      });
}

ExitCode Run::undecided() {
  const std::string reason = Budget({.cancel = &interrupted()}).stop_reason();
  if (answer_keys_.empty()) {
    tell("note", reason + ", so the output is not whole");
    return ExitCode::undecided;
  }
  if (json()) {
    output_.stream() << "{";
    for (const std::string_view key : answer_keys_)
      output_.stream() << fmt::format(R"("{}": null, )", key);
    output_.stream() << fmt::format(R"("status": "unknown", "reason": "{}"}})", reason) << '\n';
  } else {
    output_.stream() << "unknown: " << reason << '\n';
  }
  commit_unless_interrupted(output_);
  return arguments_.has("--sat-exit-codes") ? ExitCode::done : ExitCode::undecided;
}

// It keeps the lock to the end, so the main thread cannot take the output meanwhile.
void Run::stand_by(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  if (standing_down_.wait_until(lock, deadline, [this] { return stood_down_; })) return;
  try {
    end_now("", undecided());
  } catch (const std::exception&) {
    end_now("insanity: error: the time limit was reached, and writing that failed\n",
            ExitCode::bad_input);
  }
}

void Run::stand_down() {
  const std::scoped_lock lock(mutex_);
  stood_down_ = true;
  standing_down_.notify_one();
}

}  // namespace insanity::cli

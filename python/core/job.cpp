#include "python/core/job.hpp"

#include <unistd.h>

#include <utility>

#include "python/core/options.hpp"
#include "support/names.hpp"

namespace insanity::python {
namespace {

using namespace std::chrono_literals;

/// How often signals and progress are looked at.
constexpr auto heartbeat = 50ms;
/// The few steps that cannot be canceled, such as parsing millions of lines, are then left to end
/// by themselves, so that Ctrl-C always acts within a second.
constexpr auto patience = 700ms;
constexpr unsigned most_threads = 1024;

/// Waits without the interpreter's lock.
void unlocked(const std::function<void()>& wait) {
  // A dying interpreter ends a daemon thread that asks for the lock, by unwinding its stack. That
  // would free Python's objects without the lock, so the thread sleeps until the process is gone.
  struct Sleeper {
    bool unwinding = true;
    ~Sleeper() {
      while (unwinding) pause();
    }
  } sleeper;
  PyThreadState* state = PyEval_SaveThread();
  wait();
  PyEval_RestoreThread(state);
  sleeper.unwinding = false;
}

}  // namespace

Call::Call(Task task, const py::kwargs& given)
    : task_(std::move(task)), progress_(given["progress"]) {
  seconds_ = option<double>(given, "time_limit");
  if (seconds_ && (std::isnan(*seconds_) || *seconds_ < 0))
    refuse("time_limit", "a number of seconds from 0 up", given["time_limit"]);
  const std::size_t threads = option<std::size_t>(given, "threads").value_or(0);
  require_within("threads", threads, 0, most_threads);
  limits_.threads = static_cast<unsigned>(threads);
}

void Call::start() {
  if (seconds_) limits_.deadline = deadline_after(*seconds_);
  job_ = std::make_unique<Job>(limits_);
  Job::Work work = [run = std::move(task_.run), answer = answer_](const Limits& limits,
                                                                  const Job::Pause& pause) {
    *answer = run(limits, [&](Value value) {
      *answer = std::move(value);
      return pause();
    });
  };
  task_.instant ? unlocked([&] { job_->run(work); }) : job_->start(std::move(work));
}

std::pair<bool, py::object> Call::next() {
  if (job_ && !job_->inherited()) job_->resume();
  if (!job_) start();
  Job::State state = Job::State::working;
  while (state == Job::State::working) {
    if (job_->inherited())
      throw SystemError(
          "a search that began before a fork cannot go on in the child; start it there");
    Job::Report report;
    unlocked([&] {
      state = job_->wait(heartbeat);
      report = job_->progress();
    });
    check_signals();
    if (std::exchange(reports_, report.count) != report.count && !progress_.is_none())
      progress_(report.stage, report.fraction);
  }
  if (state == Job::State::ended) job_->rethrow_failure();
  return {state == Job::State::ended, std::exchange(*answer_, {})()};
}

py::object Call::salvage() {
  if (!job_ || job_->inherited()) return py::none();
  unlocked([&] { job_->stop(patience); });
  return job_->wait(0ms) == Job::State::ended && *answer_ ? (*answer_)() : py::none();
}

void Call::stop() noexcept {
  const std::unique_ptr<Job> job = std::move(job_);
  if (job && !task_.instant) unlocked([&] { job->stop(patience); });
}

}  // namespace insanity::python

#include "python/core/job.hpp"

#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <utility>

#include "python/core/options.hpp"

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

struct Job::Shared {
  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<bool> cancel = false;
  /// Whether the caller waits for an answer. The task runs only while it does.
  bool wanted = false;
  bool ended = false;
  Value answer;
  std::exception_ptr failure;
  /// The latest that is not yet reported.
  std::optional<std::pair<std::string, std::optional<double>>> progress;

  bool yield(Value value) {
    std::unique_lock lock(mutex);
    answer = std::move(value);
    wanted = false;
    changed.notify_all();
    changed.wait(lock, [&] { return wanted || cancel; });
    return !cancel;
  }

  void run(const Task& task, const Limits& limits) {
    Value last;
    std::exception_ptr error;
    try {
      last = task.run(limits, [&](Value value) { return yield(std::move(value)); });
    } catch (...) {
      error = std::current_exception();
    }
    const std::scoped_lock lock(mutex);
    answer = std::move(last);
    failure = error;
    ended = true;
    wanted = false;
    changed.notify_all();
  }
};

Job::Job(Task task, const py::kwargs& given)
    : task_(std::move(task)), progress_(given["progress"]), shared_(std::make_shared<Shared>()) {
  seconds_ = option<double>(given, "time_limit");
  if (seconds_ && (std::isnan(*seconds_) || *seconds_ < 0))
    refuse("time_limit", "a number of seconds from 0 up", given["time_limit"]);
  if (const auto threads = option<std::size_t>(given, "threads"))
    limits_.threads = static_cast<unsigned>(within(*threads, "threads", 0, most_threads));
}

bool Job::inherited() const {
  return worker_.joinable() && started_in_ != getpid();
}

void Job::require_own() const {
  if (inherited())
    throw SystemError(
        "a search that began before a fork cannot go on in the child; start it there");
}

void Job::start() {
  started_in_ = getpid();
  limits_.cancel = &shared_->cancel;
  if (seconds_) limits_.deadline = deadline_after(*seconds_);
  if (!progress_.is_none()) {
    limits_.on_progress = [shared = shared_.get()](const Progress& progress) {
      const std::scoped_lock lock(shared->mutex);
      shared->progress.emplace(progress.stage, progress.fraction);
    };
  }
  if (task_.instant) {
    unlocked([&] { shared_->run(task_, limits_); });
    return;
  }
  worker_ = std::thread(
      [shared = shared_, task = std::move(task_), limits = limits_] { shared->run(task, limits); });
}

void Job::await_answer() {
  for (bool answered = false; !answered;) {
    decltype(Shared::progress) progress;
    unlocked([&] {
      std::unique_lock lock(shared_->mutex);
      answered = shared_->changed.wait_for(lock, heartbeat, [&] { return !shared_->wanted; });
      progress.swap(shared_->progress);
    });
    check_signals();
    if (progress) progress_(progress->first, progress->second);
    require_own();
  }
}

std::pair<bool, py::object> Job::next() {
  require_own();
  {
    const std::scoped_lock lock(shared_->mutex);
    if (shared_->wanted || shared_->ended || shared_->cancel)
      throw py::value_error("the job is over, or in use");
    shared_->wanted = true;
  }
  shared_->changed.notify_all();
  if (!worker_.joinable()) start();
  await_answer();
  if (shared_->failure) std::rethrow_exception(shared_->failure);
  return {shared_->ended, std::exchange(shared_->answer, {})()};
}

void Job::stop() noexcept {
  // Forgets the handle, which may by now be another thread's, without joining or detaching it.
  if (inherited()) std::construct_at(&worker_);
  if (!worker_.joinable()) return;
  std::thread worker = std::move(worker_);
  unlocked([&] {
    std::unique_lock lock(shared_->mutex);
    shared_->cancel = true;
    shared_->changed.notify_all();
    const bool ended = shared_->changed.wait_for(lock, patience, [&] { return shared_->ended; });
    lock.unlock();
    ended ? worker.join() : worker.detach();
  });
}

}  // namespace insanity::python

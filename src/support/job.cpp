#include "insanity/job.hpp"

#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <utility>

#include "support/budget.hpp"
#include "support/parallel.hpp"

namespace insanity {

struct Job::Shared {
  /// A stage's fraction, and when it was seen.
  struct Mark {
    double seconds = 0;
    double fraction = 0;
  };

  void note(const Progress& progress) {
    const std::scoped_lock lock(mutex);
    ++report.count;
    // Where methods take turns, the one that knows how far it is has more to tell.
    constexpr double sticky_seconds = 2;
    const Mark now{.seconds = watch.seconds(), .fraction = progress.fraction.value_or(0)};
    if (report.fraction && !progress.fraction && now.seconds - latest.seconds < sticky_seconds)
      return;
    if (!report.fraction || progress.stage != report.stage || now.fraction < latest.fraction / 2) {
      first = now;
      moving = false;
    } else if (now.fraction > first.fraction && !std::exchange(moving, true)) {
      // A stage's first step includes its setup, and may be a leap.
      first = now;
    }
    latest = now;
    report.stage = progress.stage;
    report.fraction = progress.fraction;
    report.seconds_left.reset();
    // The pace over a smaller share is too often off by more than a factor of two.
    constexpr double telling_share = 0.1;
    if (const double gained = now.fraction - first.fraction; gained >= telling_share)
      report.seconds_left = (1 - now.fraction) * (now.seconds - first.seconds) / gained;
  }

  void enter(State next) {
    const std::scoped_lock lock(mutex);
    state = next;
    changed.notify_all();
  }

  bool pause() {
    enter(State::paused);
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return state == State::working || cancel; });
    return !cancel;
  }

  void run(const Work& work) {
    prepare_to_throw();
    try {
      work(limits, [this] { return pause(); });
    } catch (...) {
      failure = std::current_exception();
    }
    enter(State::ended);
  }

  Limits limits;
  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<bool> cancel = false;
  State state = State::working;
  std::exception_ptr failure;
  Stopwatch watch;
  Report report;
  Mark first, latest;
  bool moving = false;
};

Job::Job(Limits limits) : shared_(std::make_shared<Shared>()) {
  if (limits.cancel == nullptr) limits.cancel = &shared_->cancel;
  limits.on_progress = std::bind_front(&Shared::note, shared_.get());
  shared_->limits = std::move(limits);
}

void Job::start(Work work) {
  process_ = getpid();
  worker_ = std::thread(&Shared::run, shared_, std::move(work));
}

void Job::run(const Work& work) {
  shared_->run(work);
}

Job::State Job::wait(std::chrono::milliseconds most) const {
  std::unique_lock lock(shared_->mutex);
  shared_->changed.wait_for(lock, most, [&] { return shared_->state != State::working; });
  return shared_->state;
}

Job::Report Job::progress() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->report;
}

void Job::resume() {
  const std::scoped_lock lock(shared_->mutex);
  if (shared_->state == State::paused) shared_->state = State::working;
  shared_->changed.notify_all();
}

void Job::rethrow_failure() const {
  if (shared_->failure) std::rethrow_exception(shared_->failure);
}

void Job::stop(std::optional<std::chrono::milliseconds> patience) {
  // Forgets the handle, which may by now be another thread's, without joining or detaching it.
  if (inherited()) std::construct_at(&worker_);
  if (!worker_.joinable()) return;
  std::unique_lock lock(shared_->mutex);
  shared_->cancel = true;
  shared_->changed.notify_all();
  const bool late = patience && !shared_->changed.wait_for(lock, *patience, [&] {
    return shared_->state == State::ended;
  });
  lock.unlock();
  late ? worker_.detach() : worker_.join();
}

bool Job::inherited() const {
  return process_ != 0 && process_ != getpid();
}

}  // namespace insanity

#include "support/parallel.hpp"

#include <algorithm>
#include <utility>

namespace insanity {
namespace {

/// In place of a number of unclaimed jobs.
constexpr int dismissed = -1;

void await_change(const std::atomic<int>& value, int old) {
  constexpr double spinning_seconds = 0.01;  // About the longest wait within a step of Lanczos.
  for (const Stopwatch idle; value == old && idle.seconds() < spinning_seconds;)
    std::this_thread::yield();
  value.wait(old);
}

}  // namespace

// It delegates so that the destructor runs even if a thread cannot start.
Crew::Crew(std::size_t threads, Term term) : Crew(term) {
  while (helpers_.size() + 1 < threads) {
    helpers_.emplace_back([this] {
      prepare_to_throw();
      for (; unclaimed_ != dismissed; await_change(unclaimed_, 0)) work();
    });
  }
}

Crew::~Crew() {
  unclaimed_ = dismissed;
  unclaimed_.notify_all();
}

void Crew::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  job_ = &job;
  unclaimed_ = unfinished_ = static_cast<int>(count);
  unclaimed_.notify_all();
  work();
  if (term_ == Term::one_run) helpers_.clear();
  for (int left = unfinished_; left > 0; left = unfinished_) await_change(unfinished_, left);
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::work() {
  for (int left = unclaimed_; left > 0; left = unclaimed_) {
    const bool last = left == 1 && term_ == Term::one_run;
    if (!unclaimed_.compare_exchange_weak(left, last ? dismissed : left - 1)) continue;
    try {
      (*job_)(static_cast<std::size_t>(left - 1));
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) unfinished_.notify_all();
  }
}

void race(std::size_t count, const Budget& budget, const RaceJob& job) {
  if (count == 0) return;
  const std::size_t workers = std::min<std::size_t>(budget.threads(), count);
  std::atomic<bool> over = false;
  std::atomic<bool> stopped = false;
  std::atomic<std::size_t> next = 0;
  Crew(workers, Crew::Term::one_run).run(workers, [&](std::size_t worker) {
    const Budget share =
        budget.share(static_cast<unsigned>((budget.threads() + worker) / workers), &over);
    try {
      for (std::size_t index = next++; index < count && !over; index = next++) {
        if (job(index, share)) over = true;
      }
    } catch (const Stopped&) {
      stopped = true;
    } catch (...) {
      over = true;
      throw;
    }
  });
  if (stopped && !over) throw Stopped();
}

}  // namespace insanity

#include "support/crew.hpp"

#include <utility>

#include "support/budget.hpp"

namespace insanity {
namespace {

/// About the longest wait within a step of a large job. A helper sleeps after that.
constexpr double spinning_seconds = 0.01;

}  // namespace

Crew::Crew(std::size_t threads) {
  const auto stand_by = [this] {
    while (unclaimed_ != dismissed) {
      work();
      for (const Stopwatch idle; unclaimed_ == 0 && idle.seconds() < spinning_seconds;)
        std::this_thread::yield();
      unclaimed_.wait(0);
    }
  };
  try {
    while (helpers_.size() + 1 < threads) helpers_.emplace_back(stand_by);
  } catch (...) {
    dismiss();
    throw;
  }
}

void Crew::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  job_ = &job;
  unfinished_ = count;
  unclaimed_ = static_cast<std::ptrdiff_t>(count);
  unclaimed_.notify_all();
  work();
  while (unfinished_ > 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::work() {
  for (std::ptrdiff_t left = unclaimed_; left > 0; left = unclaimed_) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    try {
      (*job_)(static_cast<std::size_t>(left - 1));
    } catch (...) {
      const std::scoped_lock lock(failing_);
      if (!failure_) failure_ = std::current_exception();
    }
    --unfinished_;
  }
}

void Crew::dismiss() {
  unclaimed_ = dismissed;
  unclaimed_.notify_all();
}

}  // namespace insanity

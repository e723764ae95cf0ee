#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace insanity {

void race(std::size_t count, const Budget& budget, const RaceJob& job) {
  if (count == 0) return;
  const auto workers = static_cast<unsigned>(std::min<std::size_t>(budget.threads(), count));
  std::atomic<bool> over = false;
  std::atomic<bool> stopped = false;
  std::atomic<std::size_t> next = 0;
  std::mutex failing;
  std::exception_ptr failure;

  const auto fail = [&] {
    const std::scoped_lock lock(failing);
    if (!failure) failure = std::current_exception();
    over = true;
  };
  const auto work = [&](unsigned worker) {
    const Budget share = budget.share((budget.threads() + workers - 1 - worker) / workers, &over);
    try {
      for (std::size_t index = next++; index < count && !over; index = next++) {
        if (job(index, share)) over = true;
      }
    } catch (const Stopped&) {
      stopped = true;
    } catch (...) {
      fail();
    }
  };

  {
    std::vector<std::jthread> helpers;
    try {
      for (unsigned worker = 1; worker < workers; ++worker) helpers.emplace_back(work, worker);
    } catch (...) {
      fail();
    }
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
  if (stopped && !over) throw Stopped();
}

}  // namespace insanity

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

#include "support/budget.hpp"

namespace insanity {

/// Each of our threads calls this first. In a module that is loaded late, as in Python, glibc
/// allocates a thread's state of exceptions at its first use, and ends the process if it cannot.
inline void prepare_to_throw() {
  static_cast<void>(std::current_exception());
}

/// Threads that run jobs side by side. The calling thread is one of them.
class Crew {
 public:
  /// Waking an idle core can take milliseconds on a virtual machine, so a standing crew stays awake
  /// briefly between its runs. Any other leaves after its only run.
  enum class Term : std::uint8_t { standing, one_run };

  Crew(std::size_t threads, Term term);
  ~Crew();

  /// Calls `job` with each index below `count`, which is positive. Throws the first exception.
  void run(std::size_t count, const std::function<void(std::size_t)>& job);

 private:
  explicit Crew(Term term) : term_(term) {}
  void work();

  Term term_;
  const std::function<void(std::size_t)>* job_ = nullptr;
  std::atomic<int> unclaimed_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;
};

/// Returns true to end the whole race.
using RaceJob = std::function<bool(std::size_t index, const Budget& budget)>;

/// Runs jobs 0 to `count - 1`, in that order, on a crew of the budget's threads; spare threads go
/// to the jobs' own budgets. Once a job returns true or throws, the others' budgets run out and no
/// more start. Rethrows the first failure. Throws `Stopped` if `budget` ended a race that no job
/// had ended.
void race(std::size_t count, const Budget& budget, const RaceJob& job);

}  // namespace insanity

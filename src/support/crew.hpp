#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace insanity {

/// Threads that stand by for many short loops. `race` starts its threads anew, and waking an idle
/// core can take milliseconds on a virtual machine.
class Crew {
 public:
  /// The calling thread is one of them.
  explicit Crew(std::size_t threads);
  ~Crew() { dismiss(); }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  /// Calls `job` with each index below `count`, and throws the first exception of any.
  void run(std::size_t count, const std::function<void(std::size_t)>& job);

 private:
  static constexpr std::ptrdiff_t dismissed = -1;

  void work();
  void dismiss();

  const std::function<void(std::size_t)>* job_ = nullptr;
  std::atomic<std::ptrdiff_t> unclaimed_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  std::mutex failing_;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;
};

}  // namespace insanity

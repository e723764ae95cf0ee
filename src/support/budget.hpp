#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include "insanity/limits.hpp"
#include "insanity/solve.hpp"

namespace insanity {

/// Work, in nominal nanoseconds. It is counted from steps and never read from a clock, so that
/// methods which take turns do so alike in every run. A constant with `effort` in its name is what
/// that step took on a core of an AMD EPYC.
using Effort = std::int64_t;

inline constexpr Effort millisecond_effort = 1'000'000;
inline constexpr Effort unlimited_effort = Effort{1} << 60;

/// Unwinds a computation whose budget has run out. Public calls never let it escape.
class Stopped : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "stopped"; }
};

/// The caller's `Limits`, as the engines consult them. Safe to share between threads.
class Budget {
 public:
  explicit Budget(const Limits& limits = {});

  /// A share of this budget that also ends when `*done` is set. It must not outlive this one.
  [[nodiscard]] Budget share(unsigned threads, const std::atomic<bool>* done = nullptr) const;

  /// A share that also ends at `deadline`.
  [[nodiscard]] Budget until(std::chrono::steady_clock::time_point deadline) const;

  /// A share that reports no progress, for steps too small to tell of.
  [[nodiscard]] Budget muted() const;

  /// Throws `Stopped` if the budget is exhausted. Reads the clock, so keep it out of inner loops.
  void check() const;

  /// `check` for the `step`th turn of a loop whose turns are cheap.
  void check_rarely(std::size_t step) const {
    if (step % 4096 == 0) check();
  }

  /// The `unknown` result that says why the budget is exhausted. `sequel` ends its reason.
  [[nodiscard]] Result stopped(Engine engine = Engine::automatic,
                               std::string_view sequel = "") const;

  [[nodiscard]] unsigned threads() const { return threads_; }

  void report(std::string_view stage, std::optional<double> fraction = {}) const;

  /// Adds to the figures of the whole run. It takes a lock, so record work in batches.
  void record(const Stats& work) const;
  [[nodiscard]] Stats recorded() const;

 private:
  struct Common {
    Limits limits;
    std::mutex reporting;
    Stats recorded;
  };

  std::shared_ptr<Common> common_;
  const Budget* parent_ = nullptr;
  const std::atomic<bool>* done_ = nullptr;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  unsigned threads_ = 1;
  bool muted_ = false;
};

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Records what `measure` gives at the end of a scope, so that work counts even if it is stopped.
template <typename Measure>
class RecordedAtEnd {
 public:
  RecordedAtEnd(const Budget& budget, Measure measure) : budget_(budget), measure_(measure) {}
  ~RecordedAtEnd() { budget_.record(measure_()); }
  RecordedAtEnd(const RecordedAtEnd&) = delete;
  RecordedAtEnd& operator=(const RecordedAtEnd&) = delete;

 private:
  const Budget& budget_;
  Measure measure_;
};

/// The same limits, but ending `seconds` from now at the latest.
Limits at_most(double seconds, Limits limits);

}  // namespace insanity

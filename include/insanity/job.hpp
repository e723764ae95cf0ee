#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <thread>

#include "insanity/limits.hpp"

namespace insanity {

/// A long call, which another thread can watch and stop.
class Job {
 public:
  /// For work with many answers: waits for `resume`, or gives false if the job is stopped.
  using Pause = std::function<bool()>;
  using Work = std::function<void(const Limits&, const Pause&)>;
  enum class State : std::uint8_t { working, paused, ended };

  struct Report {
    std::string stage = "working";
    std::optional<double> fraction{};
    /// Of the stage, at its pace so far, once that has held for a tenth of it.
    std::optional<double> seconds_left{};
    /// How often the work has reported.
    std::uint64_t count = 0;
  };

  /// It takes the place of `on_progress`, and of `cancel` unless that is set.
  explicit Job(Limits limits);
  ~Job() { stop(); }

  /// Call one of these once, to work on a new thread or on this one.
  void start(Work work);
  void run(const Work& work);

  /// Gives `working` only after that much time.
  [[nodiscard]] State wait(std::chrono::milliseconds most) const;
  [[nodiscard]] Report progress() const;
  void resume();
  /// Once the work has ended, throws what it threw, if anything.
  void rethrow_failure() const;

  /// Cancels started work, and waits for it. Work that outlasts the `patience` is left to end by
  /// itself, so it must own all that it uses.
  void stop(std::optional<std::chrono::milliseconds> patience = {});

  /// A child of `fork` has a copy of a started job, but not its thread, and may only stop it.
  [[nodiscard]] bool inherited() const;

 private:
  struct Shared;

  std::shared_ptr<Shared> shared_;
  std::thread worker_;
  int process_ = 0;
};

}  // namespace insanity

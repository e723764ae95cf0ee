#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <span>
#include <sstream>

#include "app/workbench/answers.hpp"

namespace insanity::workbench {

/// How often a long answer tells its progress, and so notices that the page has gone.
inline constexpr std::chrono::milliseconds heartbeat(100);

std::string json_line(const std::invocable<JsonWriter&> auto& write) {
  std::ostringstream out;
  write_json(out, write);
  return out.str();
}

std::string error_line(std::string_view message);

/// A question at work. It gives lines of progress, and then one with the answer or an error.
class Job {
 public:
  /// It counts among the `running` for as long as it exists.
  explicit Job(std::atomic<unsigned>& running) : running_(running), place_(++running) {}
  /// Cancels the work, and waits for it.
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// How many there were with this one, when it was made.
  [[nodiscard]] unsigned place() const { return place_; }
  void start(Answerer answerer, Question question);
  /// Waits for at most a heartbeat. Gives the number of bytes, which is 0 only at the end.
  std::size_t read(std::span<char> into);

 private:
  std::atomic<unsigned>& running_;
  unsigned place_;
  std::atomic<bool> cancel_ = false;
  std::mutex reporting_;
  std::string stage_ = "working";
  std::optional<double> fraction_;
  std::future<std::string> answer_;
  std::string line_;
  std::size_t sent_ = 0;
};

}  // namespace insanity::workbench

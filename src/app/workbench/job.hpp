#pragma once

#include <span>
#include <sstream>

#include "app/workbench/answers.hpp"
#include "insanity/job.hpp"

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
class AnswerStream {
 public:
  /// It holds the `ticket` until the work has ended.
  AnswerStream(Answerer answerer, Question question, std::shared_ptr<void> ticket);

  /// Waits for at most a heartbeat. Gives the number of bytes, which is 0 only at the end.
  std::size_t read(std::span<char> into);

 private:
  std::shared_ptr<void> ticket_;
  std::string answer_;
  std::string line_;
  std::size_t sent_ = 0;
  /// The last member, so that the work is canceled and has ended before the others go.
  Job job_;
};

}  // namespace insanity::workbench

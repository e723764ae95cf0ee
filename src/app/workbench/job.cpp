#include "app/workbench/job.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <utility>

#include "app/workbench/answers.hpp"
#include "insanity/error.hpp"

namespace insanity::workbench {
namespace {

std::string answer_line(Answerer answerer, const Question& question) {
  // Searches yield to the threads that serve the page. On Linux, this sets only the calling thread
  // and those that it starts.
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, 0, niceness);
  try {
    return json_line(
        [&](JsonWriter& json) { json.key("answer").object([&] { answerer(question, json); }); });
  } catch (const CheckError& error) {
    return error_line(fmt::format(
        "the program found a fault in its own answer, and so gives none: {}", error.what()));
  } catch (const Error& error) {
    return json_line([&, &data = error.data()](JsonWriter& json) {
      json.member("error", for_the_page(data))
          .member("line", data.line)
          .member("option", data.option);
    });
  } catch (const std::exception& error) {
    return error_line(error.what());
  }
}

}  // namespace

std::string error_line(std::string_view message) {
  return json_line([&](JsonWriter& json) { json.member("error", message); });
}

AnswerStream::AnswerStream(Answerer answerer, Question question, std::shared_ptr<void> ticket)
    : ticket_(std::move(ticket)), job_(question.limits) {
  job_.start([this, answerer, asked = std::move(question)](const Limits& limits,
                                                           const Job::Pause& /*pause*/) mutable {
    asked.limits = limits;
    answer_ = answer_line(answerer, asked);
  });
}

std::size_t AnswerStream::read(std::span<char> into) {
  if (sent_ == line_.size()) {
    sent_ = 0;
    const bool ended = job_.wait(heartbeat) == Job::State::ended;
    const Job::Report report = job_.progress();
    line_ = ended ? std::exchange(answer_, "") : json_line([&](JsonWriter& json) {
      json.member("stage", report.stage).member("fraction", report.fraction);
    });
  }
  const std::size_t count = line_.copy(into.data(), into.size(), sent_);
  sent_ += count;
  return count;
}

}  // namespace insanity::workbench

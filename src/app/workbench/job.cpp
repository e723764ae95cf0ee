#include "app/workbench/job.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/workbench/wording.hpp"
#include "insanity/error.hpp"

namespace insanity::workbench {
namespace {

std::string answer_line(Answerer answerer, const Question& question) {
  // Searches yield to the threads that serve the page. Theirs inherit this.
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, gettid(), niceness);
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

Job::~Job() {
  cancel_ = true;
  if (answer_.valid()) answer_.wait();
  --running_;
}

void Job::start(Answerer answerer, Question question) {
  question.limits.cancel = &cancel_;
  question.limits.on_progress = [this](const Progress& progress) {
    const std::scoped_lock lock(reporting_);
    stage_ = progress.stage;
    fraction_ = progress.fraction;
  };
  answer_ = std::async(std::launch::async, answer_line, answerer, std::move(question));
}

std::size_t Job::read(std::span<char> into) {
  if (sent_ == line_.size() && answer_.valid()) {
    sent_ = 0;
    line_ = answer_.wait_for(heartbeat) == std::future_status::ready
                ? answer_.get()
                : json_line([&](JsonWriter& json) {
                    const std::scoped_lock lock(reporting_);
                    json.member("stage", stage_).member("fraction", fraction_);
                  });
  }
  const std::size_t count = line_.copy(into.data(), into.size(), sent_);
  sent_ += count;
  return count;
}

}  // namespace insanity::workbench

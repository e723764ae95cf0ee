#include "app/bench/experiment.hpp"

#include <nlohmann/json.hpp>
#include <thread>

#include "support/names.hpp"
#include "support/process.hpp"
#include "support/stats.hpp"

namespace insanity::bench {
namespace {

using Json = nlohmann::json;

/// Tells whether the text is a result.
bool read_result(const std::string& text, Record& record) {
  // The tower was verified where it was found, and would take gigabytes here.
  const Json result = Json::parse(
      text,
      [](int depth, Json::parse_event_t /*event*/, const Json& parsed) {
        return depth != 1 || (parsed != "tower" && parsed != "partial_tower");
      },
      false);
  if (!result.is_object() || !result.contains("stats")) return false;
  for_each_figure([&](std::string_view name, auto figure) {
    const Json& value = result.at("stats").at(std::string(name));
    if (!value.is_null()) value.get_to((record.stats.*figure).emplace());
  });
  if (record.solver_version.empty())
    record.solver_version = result.at("stats").value("solver_version", "");
  const double seconds = result.at("seconds");
  record.status = parse_name<Outcome>(result.at("status").get<std::string>(), "status");
  // The limit starts a moment before the run's clock does.
  if (seconds >= record.time_limit || result.value("reason", "").starts_with("the time limit"))
    record.status = Outcome::timeout;
  if (record.decided()) record.seconds = seconds;
  return true;
}

}  // namespace

bool run_trial(Record& record, const std::string& path, const std::vector<std::string>& flags,
               const Budget& budget) {
  // This path holds even if the program is rebuilt meanwhile. With `--each`, the limit starts once
  // the file is read.
  std::vector<std::string> command{"/proc/self/exe",
                                   "solve",
                                   path,
                                   "--each",
                                   "--json",
                                   "--stats",
                                   fmt::format("--time-limit={}", record.time_limit),
                                   fmt::format("--threads={}", record.threads.value_or(1))};
  command.insert(command.end(), flags.begin(), flags.end());
  const std::size_t job = std::hash<std::thread::id>()(std::this_thread::get_id());
  const Redirections files{.output = fmt::format("{}.{}.out", path, job),
                           .errors = fmt::format("{}.{}.err", path, job)};
  // Only a process that hangs needs this, since reading and writing take a minute at most.
  constexpr double patience_seconds = 120;
  const Budget own = budget.until(deadline_after(record.time_limit + patience_seconds));
  Exit exit;
  try {
    exit = run_process(command, files, own);
  } catch (const Stopped&) {
    budget.check();
    record.status = Outcome::timeout;
    return false;
  }
  record.cpu_seconds = exit.cpu_seconds;
  if (!exit.by_signal && read_result(contents_of(files.output), record)) return false;

  record.note = exit.by_signal ? fmt::format("killed by signal {}", exit.code) : last_words(files);
  for (const std::string_view start : {"insanity: ", "error: ", "internal fault: "}) {
    if (record.note.starts_with(start)) record.note.erase(0, start.size());
  }
  const auto says = [&](std::string_view words) {
    return lowercase(record.note).find(words) != std::string::npos;
  };
  // A full disk is no fault of the engine's, and may leave no room even for the complaint.
  constexpr int system_error = 2;
  if (!exit.by_signal && exit.code == system_error && record.note.empty())
    throw SystemError("a run cannot write its result; is the disk of TMPDIR full?");
  for (const std::string_view start : {"cannot start", "cannot write", "cannot make"}) {
    if (record.note.starts_with(start)) throw SystemError(record.note);
  }
  record.status = says("out of memory") || says("bad_alloc") ? Outcome::memout : Outcome::crash;
  constexpr int internal_fault = 4;
  return !exit.by_signal && exit.code == internal_fault && !says("crashed") &&
         !says("ended the program");
}

}  // namespace insanity::bench

#include "app/cli/run.hpp"

#include <algorithm>
#include <ctime>

#include "app/cli/input.hpp"
#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "support/budget.hpp"
#include "support/text.hpp"

namespace insanity::cli {

namespace {

/// How late a search may be. The system needs the rest of a second to take a large process down.
constexpr std::chrono::milliseconds grace(600);

/// Making an answer of a search's state, verifying it and writing it wait on memory as reading
/// does, and take up to this many times as long. The bound for each face holds for files that read
/// slowly.
constexpr double finishing_per_reading = 2.5;
constexpr double most_finishing_seconds_per_face = 1.2e-6;

/// A signal's handler cannot wake a thread that waits, so that thread looks this often.
constexpr std::chrono::milliseconds signal_poll(20);

/// In the words of `StoredAnswer`.
std::string question_of(const Arguments& arguments) {
  const std::string& command = arguments.command();
  if (const auto shard = shard_from(arguments))
    return fmt::format("solve shard {} of {} ", shard->index, shard->of);
  if (command == "decode" || command == "merge" || command == "lift") return "solve";
  if (command == "tallest") return arguments.has("--in-order") ? "tallest start" : "tallest tower";
  return arguments.has("--worst") ? "worst" : command;
}

}  // namespace

std::optional<Shard> shard_from(const Arguments& arguments) {
  if (!arguments.has("--shard")) return std::nullopt;
  const std::string text = arguments.text("--shard");
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw InputError(fmt::format("--shard: {} is not I/K, such as 3/8", quote(text)));
  }
  return Shard{.index = parse_whole(text.substr(0, slash), "--shard"),
               .of = parse_whole(text.substr(slash + 1), "--shard")};
}

Run::Run(const Arguments& arguments, std::vector<std::string_view> answer_keys,
         unsigned default_threads)
    : arguments_(arguments),
      answer_keys_(std::move(answer_keys)),
      limits_(limits_from(arguments, default_threads)),
      question_(answer_keys_.empty() ? "" : question_of(arguments)),
      output_(arguments) {
  // These two write other formats, and see to their names themselves.
  if (arguments.command() != "encode" && arguments.command() != "draw")
    require_report_name(arguments);
  bool has_files = output_.has_own_file();
  for (const auto& [flag, content] : {std::pair{"--write", Content::puzzle},
                                      {"--proof", Content::certificate},
                                      {"--vipr", Content::vipr}}) {
    if (!arguments.has(flag)) continue;
    const auto added = second_outputs_.try_emplace(flag, arguments, flag, content).first;
    has_files |= added->second.has_own_file();
  }
  if (has_files) gentle_.emplace();
  // However short the limit, a small file is read, so that the result can tell its size.
  constexpr double least_seconds = 0.2;
  auto deadline = std::chrono::steady_clock::time_point::max();
  // With `--each`, the limit is for each puzzle and not for the file.
  const bool limited = limits_.deadline && !arguments.has("--each");
  if (limited) deadline = std::max(*limits_.deadline, deadline_after(least_seconds));
  if (limited || has_files) watcher_ = std::jthread([this, deadline] { stand_by(deadline); });
}

const Puzzle& Run::about(Puzzle puzzle) {
  const std::scoped_lock lock(mutex_);
  return puzzles_.emplace_back(std::move(puzzle));
}

std::ostream* Run::second(const std::string& flag) {
  return second_outputs_.contains(flag) ? &second_outputs_.at(flag).stream() : nullptr;
}

void Run::commit_second(const std::string& flag, bool final) {
  stand_down();
  if (final) second_outputs_.at(flag).commit();
  if (!final) commit_undecided(second_outputs_.at(flag), question());
  second_outputs_.erase(flag);
}

ExitCode Run::undecided() {
  const std::string reason = Budget({.cancel = &interrupted()}).stopped().reason;
  if (answer_keys_.empty()) {
    tell("note", reason + ", so the output is not whole");
    withhold(output_, question());
    return ExitCode::undecided;
  }
  const auto data = [&](JsonWriter& json) {
    for (const std::string_view key : answer_keys_) json.member(key, std::nullopt);
    json.member("status", "unknown").member("reason", reason);
  };
  write({data, [&](std::ostream& out, TableStyle) { out << "unknown: " << reason << '\n'; }});
  return ExitCode::undecided;
}

ExitCode Run::print(const Answer& answer) {
  stand_down();
  write(answer);
  if (!answer.final) return ExitCode::undecided;
  return answer.negative ? ExitCode::definite_no : ExitCode::done;
}

void Run::write(const Answer& answer) {
  std::ostream& out = output_.stream();
  if (arguments_.has("--json")) {
    write_json(out, [&](JsonWriter& json) {
      if (puzzle_number_ > 0) json.member("puzzle", puzzle_number_);
      if (!puzzle_name_.empty()) json.member("name", puzzle_name_);
      answer.add_members(json);
      // A verdict has its hash or its tower already.
      if (output_.has_own_file() && !puzzles_.empty() && !question_.starts_with("solve"))
        json.member("puzzle_hash", puzzle_hash(current_puzzle()));
    });
    return;
  }
  if (puzzle_number_ > 0) {
    out << (puzzle_number_ > 1 ? "\n" : "") << "puzzle " << puzzle_number_
        << (puzzle_name_.empty() ? "" : ": ") << printable(puzzle_name_) << '\n';
  }
  answer.write_text(out, output_.style());
}

void Run::sign_text(ExitCode code) {
  const bool has_tower = question_.starts_with("solve") && code == ExitCode::done;
  if (output_.has_own_file() && !puzzles_.empty() && !answer_keys_.empty() &&
      !arguments_.has("--json") && (!has_tower || current_puzzle().ruled()))
    output_.stream() << "# puzzle_hash " << puzzle_hash(current_puzzle()) << '\n';
}

ExitCode Run::answer_puzzles(const std::function<ExitCode(const Puzzle&)>& answer) {
  if (!arguments_.has("--each")) return answer(about(load_puzzle(arguments_)));
  std::vector<ReadResult> all = load_puzzles(arguments_);
  stand_down();
  for (ReadResult& read : all) puzzles_.push_back(std::move(read.puzzle));
  const auto end_early = [&](std::size_t answered) {
    tell("note",
         fmt::format("the answers end after {} of {}", answered, count_of(all.size(), "puzzle")));
    return ExitCode::undecided;
  };
  bool all_decided = true;
  for (const ReadResult& read : all) {
    if (puzzle_number_ > 0 && interrupted()) return end_early(puzzle_number_);
    ++puzzle_number_;
    puzzle_name_ = read.name;
    limits_ = limits_from(arguments_);
    try {
      try {
        const ExitCode code = answer(current_puzzle());
        sign_text(code);
        all_decided = all_decided && code != ExitCode::undecided;
      } catch (const InputError& error) {
        throw InputError(error.message() + in_puzzle(read.name));
      }
    } catch (const std::exception&) {
      // The answers so far are good, unless it was writing them that failed.
      if (puzzle_number_ > 1 && output_.stream().good()) finish(end_early(puzzle_number_ - 1));
      throw;
    }
    output_.stream().flush();
  }
  return all_decided ? ExitCode::done : ExitCode::undecided;
}

bool Run::leave_time_to_finish(const Puzzle& puzzle) {
  stand_down();
  const auto faces = static_cast<double>(puzzle.cube_count() * puzzle.shape().face_count());
  const double reading = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  const auto finishing =
      std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::duration<double>(
          std::min(finishing_per_reading * reading, most_finishing_seconds_per_face * faces)));
  if (!limits_.deadline || finishing <= grace) return true;
  *limits_.deadline -= finishing - grace;
  return *limits_.deadline > std::chrono::steady_clock::now();
}

ExitCode Run::finish(ExitCode code) {
  stand_down();
  return conclude(code);
}

ExitCode Run::give_up() {
  stand_down();
  withhold(output_, question());
  return ExitCode::undecided;
}

ExitCode Run::conclude(ExitCode code) {
  if (!arguments_.has("--each")) sign_text(code);
  if (code == ExitCode::undecided) commit_undecided(output_, question());
  if (code != ExitCode::undecided) output_.commit();
  for (auto& [flag, output] : second_outputs_) withhold(output, question());
  if (!arguments_.has("--sat-exit-codes")) return code;
  if (code == ExitCode::undecided) return ExitCode::done;
  return code == ExitCode::done ? ExitCode::satisfiable : ExitCode::unsatisfiable;
}

// It keeps the lock to the end, so the main thread cannot take the output meanwhile.
void Run::stand_by(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  const auto stood_down = [this] { return stood_down_; };
  while (std::chrono::steady_clock::now() < deadline && !interrupted()) {
    if (standing_down_.wait_for(lock, signal_poll, stood_down)) return;
  }
  if (stood_down_ || (searching_ && standing_down_.wait_for(lock, grace, stood_down))) return;
  try {
    const ExitCode code = undecided();
    end_now("", answer_keys_.empty() ? code : conclude(code));
  } catch (const std::exception&) {
    end_now("insanity: error: the run was stopped, and writing that failed\n", ExitCode::bad_input);
  }
}

void Run::stand_down() {
  const std::scoped_lock lock(mutex_);
  stood_down_ = true;
  standing_down_.notify_one();
}

}  // namespace insanity::cli

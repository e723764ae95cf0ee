#include "sat/external_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <map>

#include "insanity/error.hpp"
#include "sat/solver_output.hpp"
#include "sat/writers.hpp"
#include "support/names.hpp"
#include "support/process.hpp"

namespace insanity::sat {
namespace {

/// In one pass, since a path may itself hold a placeholder.
std::string with_paths(std::string_view word, const std::map<std::string, std::string>& paths) {
  std::string filled;
  while (!word.empty()) {
    const auto path = std::ranges::find_if(
        paths, [&](const auto& entry) { return word.starts_with(entry.first); });
    filled += path == paths.end() ? word.substr(0, 1) : std::string_view(path->second);
    word.remove_prefix(path == paths.end() ? 1 : path->first.size());
  }
  return filled;
}

bool mentions(const std::vector<std::string>& command, std::string_view text) {
  return std::ranges::any_of(
      command, [&](const std::string& word) { return word.find(text) != std::string::npos; });
}

/// Enough of a solver's output for its banner.
std::string opening_of(const std::string& path) {
  std::string text(2000, '\0');
  text.resize(std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)).gcount());
  return text;
}

std::string placeholder_of(FormulaFormat format) {
  return fmt::format("{{{}}}", name_of(format));
}

/// What `timeout` exits with, and the signals of `ulimit -t` and of a solver's own alarm.
bool ran_out_of_time(Exit exit) {
  return exit.by_signal ? exit.code == SIGXCPU || exit.code == SIGALRM : exit.code == 124;
}

/// Solvers exit with 10 or 20 by convention, also with 20 after a list of all models, and wrapper
/// scripts often with 0. clasp adds 20 once
/// it has seen the whole search space, and 1 if it was stopped. CryptoMiniSat gives up with 15, and
/// z3 with 102. Open-WBO does so with 40, even if it has a model. HiGHS exits with 1 after a
/// warning, such as that of its time limit.
bool exit_code_fits(int code, const Answer& answer) {
  if (code == 0) return true;
  if (answer.exhausted && code == 20) return true;
  if (answer.verdict == Verdict::satisfiable)
    return code == 10 || code == 11 || code == 30 || code == 40;
  if (answer.verdict == Verdict::unsatisfiable) return code == 20;
  return code == 15 || (answer.stated && (code == 1 || code == 40 || code == 102));
}

}  // namespace

ExternalSolver::ExternalSolver(std::vector<std::string> command) : command_(std::move(command)) {
  std::size_t named = 0;
  for (const std::string_view name : names_of(format_)) {
    const auto format = parse_name<FormulaFormat>(name, "format");
    if (!mentions(command_, placeholder_of(format))) continue;
    format_ = format;
    ++named;
  }
  if (named > 1) throw InputError("the solver's command names more than one format");
  const std::string program = std::filesystem::path(command_.front()).filename();
  if (program == "highs" && !mentions(command_, "{out}"))
    command_.insert(command_.end(), {"--solution_file", "{out}"});
  if (named == 0) {
    if (program == "scip") command_.emplace_back("-f");
    if (program == "scip" || program == "highs") format_ = FormulaFormat::lp;
    command_.push_back(placeholder_of(format_));
  }
}

Answer ExternalSolver::run(const std::function<void(std::ostream&)>& write,
                           std::size_t primary_variables, const Budget& budget) const {
  const TemporaryFolder folder;
  const std::string path = folder.file(fmt::format("formula.{}", extension_of(format_)));
  const std::string out = folder.file("result");
  const Redirections files{.output = folder.file("stdout"), .errors = folder.file("stderr")};

  budget.report("writing the formula");
  const Stopwatch encoding;
  write_scratch_file(path, write);
  budget.record({.encoding_seconds = encoding.seconds()});

  std::vector<std::string> command = command_;
  for (std::string& word : command)
    word = with_paths(word, {{placeholder_of(format_), path}, {"{out}", out}});
  const bool has_result_file = mentions(command_, "{out}");
  budget.report("running " + printable(command.front()));
  const Stopwatch solving;
  const RecordedAtEnd time(budget, [&] {
    return Stats{.solving_seconds = solving.seconds(),
                 .solver_version = parse_solver_version(opening_of(files.output))};
  });
  const Exit exit = run_process(command, files, budget);
  const std::string printed = contents_of(files.output);
  budget.record(parse_solver_counts(printed));

  const auto failure = [&](const std::string& what) {
    const std::string complaint = last_words(files);
    return SystemError(fmt::format("the solver {} {}{}{}", quote(command.front()), what,
                                   complaint.empty() ? "" : "; it said: ", complaint));
  };
  if (ran_out_of_time(exit)) return {};
  if (exit.by_signal) throw failure(fmt::format("was killed by signal {}", exit.code));
  if (has_result_file && !std::filesystem::exists(out)) {
    throw failure(fmt::format("exited with code {} and wrote no result file", exit.code));
  }
  Answer answer;
  try {
    answer = parse_solver_output(has_result_file ? contents_of(out) : printed, primary_variables,
                                 "output");
  } catch (const InputError& error) {
    throw failure(fmt::format("gave no usable answer: {}", error.message()));
  }
  if (!exit_code_fits(exit.code, answer)) {
    throw failure(fmt::format("exited with code {}{}", exit.code,
                              answer.verdict == Verdict::unknown
                                  ? " and gave no answer"
                                  : ", which contradicts its answer"));
  }
  return answer;
}

}  // namespace insanity::sat

#include "sat/external_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>

#include "insanity/error.hpp"
#include "sat/solver_output.hpp"
#include "support/names.hpp"
#include "support/process.hpp"

namespace insanity::sat {
namespace {

/// Replaces every `placeholder` in the command, and tells whether there was one.
bool substitute(std::vector<std::string>& command, std::string_view placeholder,
                const std::string& path) {
  bool found = false;
  for (std::string& word : command) {
    for (auto at = word.find(placeholder); at != std::string::npos;
         at = word.find(placeholder, at + path.size())) {
      word.replace(at, placeholder.size(), path);
      found = true;
    }
  }
  return found;
}

std::string placeholder_of(FormulaFormat format) {
  return fmt::format("{{{}}}", name_of(format));
}

/// What `timeout` exits with, and the signals of `ulimit -t` and of a solver's own alarm.
bool ran_out_of_time(Exit exit) {
  return exit.by_signal ? exit.code == SIGXCPU || exit.code == SIGALRM : exit.code == 124;
}

/// Solvers exit with 10 or 20 by convention, and wrapper scripts often with 0. clasp adds 20 once
/// it has seen the whole search space, and 1 if it was stopped. CryptoMiniSat gives up with 15, and
/// z3 with 102. HiGHS exits with 1 after a warning, such as that of its time limit.
bool exit_code_fits(int code, const Answer& answer) {
  if (code == 0) return true;
  if (answer.verdict == Verdict::satisfiable) return code == 10 || code == 11 || code == 30;
  if (answer.verdict == Verdict::unsatisfiable) return code == 20;
  return code == 15 || (answer.stated && (code == 1 || code == 102));
}

}  // namespace

ExternalSolver::ExternalSolver(std::vector<std::string> command) : command_(std::move(command)) {
  const auto mentions = [&](const std::string& placeholder) {
    return std::ranges::any_of(command_, [&](const std::string& word) {
      return word.find(placeholder) != std::string::npos;
    });
  };
  std::size_t named = 0;
  for (const std::string_view name : names_of(format_)) {
    const auto format = parse_name<FormulaFormat>(name, "format");
    if (!mentions(placeholder_of(format))) continue;
    format_ = format;
    ++named;
  }
  if (named > 1) throw InputError("the solver's command names more than one format");
  const std::string program = std::filesystem::path(command_.front()).filename();
  if (program == "highs" && !mentions("{out}"))
    command_.insert(command_.end(), {"--solution_file", "{out}"});
  if (named == 1) return;
  if (program == "scip") command_.emplace_back("-f");
  if (program == "scip" || program == "highs") format_ = FormulaFormat::lp;
  command_.push_back(placeholder_of(format_));
}

Answer ExternalSolver::run(const std::function<void(std::ostream&)>& write,
                           std::size_t primary_variables, const Budget& budget) const {
  const TemporaryFolder folder;
  const std::string path = folder.file(fmt::format("formula.{}", name_of(format_)));
  const std::string out = folder.file("result");
  const Redirections files{.output = folder.file("stdout"), .errors = folder.file("stderr")};

  budget.report("writing the formula");
  const Stopwatch encoding;
  std::ofstream file(path, std::ios::binary);
  write(file);
  if (!file.flush()) {
    throw SystemError(fmt::format("cannot write {}: {}", path, system_message(errno)));
  }
  budget.record({.encoding_seconds = encoding.seconds()});

  std::vector<std::string> command = command_;
  substitute(command, placeholder_of(format_), path);
  const bool has_result_file = substitute(command, "{out}", out);
  budget.report("running " + printable(command.front()));
  const Stopwatch solving;
  const RecordedAtEnd time(budget, [&] { return Stats{.solving_seconds = solving.seconds()}; });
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
    throw failure(fmt::format("gave no usable answer: {}", error.what()));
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

#include "sat/external_solver.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <iterator>

#include "insanity/error.hpp"
#include "sat/dimacs_writer.hpp"
#include "sat/solver_output.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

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

std::string contents(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

/// The solver's last line on standard error, which is usually its complaint.
std::string last_words(const std::string& errors) {
  std::string_view last;
  Lines lines(errors);
  while (const auto line = lines.next()) last = line->empty() ? last : *line;
  return last.empty() ? "" : "; it said: " + printable(last.substr(0, 200));
}

/// What `timeout` exits with, and the signals of `ulimit -t` and of a solver's own alarm.
bool ran_out_of_time(Exit exit) {
  return exit.by_signal ? exit.code == SIGXCPU || exit.code == SIGALRM : exit.code == 124;
}

/// Solvers exit with 10 or 20 by convention, and wrapper scripts often with 0. clasp adds 20 once
/// it has seen the whole search space, and 1 if it was stopped. CryptoMiniSat gives up with 15, and
/// z3 with 102.
bool exit_code_fits(int code, const Answer& answer) {
  if (code == 0) return true;
  if (answer.verdict == Verdict::satisfiable) return code == 10 || code == 11 || code == 30;
  if (answer.verdict == Verdict::unsatisfiable) return code == 20;
  return code == 15 || (answer.stated && (code == 1 || code == 102));
}

}  // namespace

Answer run_external_solver(std::vector<std::string> command, const Formula& formula,
                           const Budget& budget) {
  const TemporaryFolder folder;
  const std::string cnf = folder.file("formula.cnf");
  const std::string out = folder.file("result");
  const Redirections files{.output = folder.file("stdout"), .errors = folder.file("stderr")};

  budget.report("writing the formula");
  std::ofstream file(cnf, std::ios::binary);
  write_dimacs(file, formula, false, budget);
  if (!file.flush()) {
    throw SystemError(fmt::format("cannot write {}: {}", cnf, system_message(errno)));
  }

  const std::string name = fmt::format("the solver {}", quote(command.front()));
  if (!substitute(command, "{cnf}", cnf)) command.push_back(cnf);
  const bool has_result_file = substitute(command, "{out}", out);
  budget.report("running " + printable(command.front()));
  const Exit exit = run_process(command, files, budget);

  const auto failure = [&](const std::string& what) {
    return SystemError(fmt::format("{} {}{}", name, what, last_words(contents(files.errors))));
  };
  if (ran_out_of_time(exit)) return {};
  if (exit.by_signal) throw failure(fmt::format("was killed by signal {}", exit.code));
  if (has_result_file && !std::filesystem::exists(out)) {
    throw failure(fmt::format("exited with code {} and wrote no result file", exit.code));
  }
  Answer answer;
  try {
    answer = parse_solver_output(contents(has_result_file ? out : files.output),
                                 formula.primary_variables(), "output");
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

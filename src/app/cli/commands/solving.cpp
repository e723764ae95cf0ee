#include <algorithm>
#include <deque>
#include <filesystem>
#include "app/cli/commands/commands.hpp"
#include "insanity/proof.hpp"
#include "support/budget.hpp"

namespace insanity::cli {
namespace {

ExitCode run_verify(const Arguments& arguments) {
  Run run(arguments, {"valid"});
  const Puzzle puzzle = load_puzzle(arguments);
  Input solution(arguments.text("SOLUTION"));
  const auto fault =
      verify_solution(puzzle, solution.stream(), solution.name(), arguments.text("--faces"),
                      arguments.choice("--layout", FileLayout::rows));
  const ExitCode code = run.print(answer_of_verify(fault));
  run.output().commit();
  return code;
}

/// Each thread reads the whole file, which a pipe does not allow, and has a state of its own.
void add_file(ProofChecker& checker, const std::string& path, std::size_t threads) {
  constexpr std::uintmax_t bytes_worth_a_thread = 1 << 18;
  std::error_code no_file;
  const std::uintmax_t size = std::filesystem::file_size(path, no_file);
  const std::size_t count =
      no_file || path == "-" ? 1 : std::clamp<std::size_t>(size / bytes_worth_a_thread, 1, threads);
  std::deque<Input> inputs;
  std::vector<std::istream*> copies;
  while (copies.size() < count) copies.push_back(&inputs.emplace_back(path).stream());
  checker.add(copies, inputs.front().name());
}

ExitCode run_check(const Arguments& arguments) {
  Run run(arguments, {"valid"});
  std::ostream* vipr = run.second("--vipr");
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  ProofChecker checker(puzzle, vipr != nullptr);
  for (const std::string& path : arguments.all("PROOF"))
    add_file(checker, path, Budget(limits_from(arguments, 0)).threads());
  const auto fault = checker.find_fault();
  if (vipr != nullptr && !fault) {
    checker.write_vipr(*vipr);
    run.commit_second("--vipr");
  }
  return run.finish(run.print(
      answer_of_check(puzzle, fault, checker.smallest_obstacle(), checker.refuted_subset())));
}

ExitCode run_show(const Arguments& arguments) {
  Run run(arguments, {});
  write_puzzle(run.stream(), load_puzzle(arguments));
  run.output().commit();
  return ExitCode::done;
}

}  // namespace

CommandGroup solving_commands() {
  return {"Solve a puzzle",
          {solve_command(),
           {.name = "verify",
            .summary = "Check a tower that 'solve' printed, or one in a table of your own",
            .examples = {"verify puzzle.txt solution.json"},
            .options = puzzle_file +
                       operand("SOLUTION", "the JSON or the table, or - for standard input") +
                       rule_flags + time_limit_flag + reading_flags + report_flags,
            .run = run_verify},
           {.name = "check",
            .summary =
                "Check a certificate that a puzzle has no tower, or that an obstacle is smallest",
            .examples = {"check puzzle.txt puzzle.proof",
                         "check puzzle.txt shard-*.proof --vipr puzzle.vipr"},
            .options =
                puzzle_file +
                repeatable(operand("PROOF",
                                   "what 'solve --proof' wrote, for the whole search or for each "
                                   "shard, or 'obstacle --proof'")) +
                flag("--vipr", "FILE", "also translate it to VIPR, for another checker") +
                rule_flags + time_limit_flag + threads_flag + reading_flags + report_flags,
            .run = run_check},
           {.name = "show",
            .summary = "Print the puzzle as it is understood, in the plain format",
            .examples = {"show homework.csv"},
            .options = puzzle_file + time_limit_flag + reading_flags + output_flag,
            .run = run_show},
           generate_command()}};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_verify(const Arguments& arguments) {
  Run run(arguments, {"valid"});
  const Puzzle puzzle = load_puzzle(arguments);
  Input solution(arguments.text("SOLUTION"));
  const auto fault =
      verify_solution(puzzle, solution.stream(), solution.name(), arguments.text("--faces"),
                      arguments.choice("--layout", FileLayout::rows));
  const ExitCode code = print_answer(answer_of_verify(fault), run);
  run.output().commit();
  return code;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Check a tower that 'solve' printed, or one in a table of your own",
          .examples = {"verify puzzle.txt solution.json"},
          .options = options::join(
              {{options::puzzle_file(),
                options::operand("SOLUTION", "the JSON or the table, or - for standard input")},
               {options::time_limit()},
               options::layout(),
               options::report()}),
          .run = run_verify};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/formats.hpp"

namespace insanity::cli {
namespace {

ExitCode run_verify(const Arguments& arguments) {
  Run run(arguments, {"valid"});
  const Puzzle puzzle = load_puzzle(arguments);
  Input solution(arguments.text("SOLUTION"));
  const auto fault =
      verify_solution(puzzle, solution.stream(), solution.name(), arguments.text("--faces"),
                      arguments.choice("--layout", FileLayout::rows));
  run.print(
      [&](JsonWriter& json) {
        json.member("valid", !fault);
        if (fault) json.member("reason", *fault);
      },
      [&](std::ostream& out) {
        out << (fault
                    ? "invalid: " + *fault
                    : "valid: every row is a rotation of its cube, and no color repeats on a side")
            << '\n';
      });
  run.output().commit();
  return fault ? ExitCode::definite_no : ExitCode::done;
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

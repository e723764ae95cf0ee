#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_same(const Arguments& arguments) {
  Run run(arguments, {"same"});
  const Puzzle& first = run.about(load_puzzle(arguments));
  const Puzzle second = load_puzzle(arguments.text("OTHER"), arguments);
  return run.finish(print_answer(answer_of(first, second, compare(first, second).likeness), run));
}

}  // namespace

Command same_command() {
  return {.name = "same",
          .summary =
              "Tell whether two puzzles are one, up to renaming, reordering, turning and mirroring",
          .examples = {"same instances/parker-1967.txt instances/katzenjammer-1900.txt"},
          .options = options::join(
              {{options::puzzle_file(), options::operand("OTHER", "the second puzzle")},
               {options::time_limit()},
               options::layout(),
               options::report()}),
          .run = run_same};
}

}  // namespace insanity::cli

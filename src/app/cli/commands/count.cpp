#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_count(const Arguments& arguments) {
  Run run(arguments, {"arrangements", "towers", "factor_pairs"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    const auto counts = run.search([&](const Limits& own) { return count(puzzle, own); });
    return counts ? print_answer(answer_of(puzzle, *counts), run) : run.undecided();
  }));
}

}  // namespace

Command count_command() {
  return {.name = "count",
          .summary = "Count the arrangements, towers and factor pairs exactly",
          .examples = {"count instances/mutando.txt"},
          .options = options::join({{options::puzzle_file(), options::each(), options::threads()},
                                    options::long_run(),
                                    options::layout(),
                                    options::report()}),
          .run = run_count};
}

}  // namespace insanity::cli

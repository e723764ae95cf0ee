#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_tallest(const Arguments& arguments) {
  const TallestOptions options{.in_order = arguments.has("--in-order"),
                               .seed = arguments.whole("--seed").value_or(0)};
  Run run(arguments, {"height"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    if (!run.leave_time_to_finish(puzzle)) return run.undecided();
    const Tallest best =
        run.search([&](const Limits& own) { return find_tallest(puzzle, options, own); });
    return print_answer(answer_of(puzzle, best, options), run);
  }));
}

}  // namespace

Command tallest_command() {
  return {
      .name = "tallest",
      .summary = "Stack as many cubes as can be, and tell which to leave out",
      .examples = {"tallest instances/coursework-8.txt",
                   "tallest puzzle.txt --time-limit 30 --json"},
      .options = options::join(
          {{options::puzzle_file(),
            {"--in-order", "", "take only the first cubes of the list, as many as can be stacked"}},
           options::seeded_search()}),
      .run = run_tallest};
}

}  // namespace insanity::cli

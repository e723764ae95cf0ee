#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_repaint(const Arguments& arguments) {
  const RepaintOptions options{.seed = arguments.whole("--seed").value_or(0)};
  if (arguments.has("--each")) arguments.forbid({"--write"}, "with --each");
  Run run(arguments, {"repaints"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    if (!run.leave_time_to_finish(puzzle)) return run.undecided();
    const Repainting best =
        run.search([&](const Limits& own) { return find_repainting(puzzle, options, own); });
    if (std::ostream* mended = run.second("--write")) {
      write_puzzle(*mended, best.mended);
      run.commit_second("--write", best.optimal());
    }
    return print_answer(answer_of(puzzle, best), run);
  }));
}

}  // namespace

Command repaint_command() {
  return {.name = "repaint",
          .summary = "Find the fewest faces to recolor so that there is a tower",
          .examples = {"repaint instances/classroom-3.txt",
                       "repaint puzzle.txt --time-limit 30 --write mended.txt"},
          .options = options::join(
              {{options::puzzle_file(), {"--write", "FILE", "also write the mended puzzle"}},
               options::seeded_search()}),
          .run = run_repaint};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_count(const Arguments& arguments) {
  Run run(arguments, {"arrangements", "towers", "factor_pairs"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    const auto counts = run.search([&](const Limits& own) { return count(puzzle, own); });
    return counts ? run.print(answer_of(puzzle, *counts)) : run.undecided();
  }));
}

ExitCode run_tallest(const Arguments& arguments) {
  const TallestOptions options{.in_order = arguments.has("--in-order"),
                               .seed = arguments.whole("--seed").value_or(0)};
  Run run(arguments, {"height"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    if (!run.leave_time_to_finish(puzzle)) return run.undecided();
    const Tallest best =
        run.search([&](const Limits& own) { return find_tallest(puzzle, options, own); });
    return run.print(answer_of(puzzle, best, options));
  }));
}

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
    return run.print(answer_of(puzzle, best));
  }));
}

ExitCode run_same(const Arguments& arguments) {
  Run run(arguments, {"same"});
  const Puzzle& first = run.about(load_puzzle(arguments));
  const Puzzle second = load_puzzle(arguments.text("OTHER"), arguments);
  return run.finish(run.print(answer_of(first, second, compare(first, second).likeness)));
}

ExitCode run_game(const Arguments& arguments) {
  Run run(arguments, {"winner"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  const auto game = run.search([&](const Limits& own) { return play_game(puzzle, own); });
  return run.finish(game ? run.print(answer_of(puzzle, *game)) : run.undecided());
}

}  // namespace

CommandGroup asking_commands() {
  return {
      "Ask more about it",
      {{.name = "count",
        .summary = "Count the arrangements, towers and factor pairs exactly",
        .examples = {"count instances/mutando.txt"},
        .options = puzzle_file + rule_flags + each_flag + threads_flag + long_run_flags +
                   reading_flags + report_flags,
        .run = run_count},
       obstacle_command(),
       {.name = "tallest",
        .summary = "Stack as many cubes as can be, and tell which to leave out",
        .examples = {"tallest instances/coursework-8.txt",
                     "tallest puzzle.txt --time-limit 30 --json"},
        .options = puzzle_file +
                   flag("--in-order", "",
                        "take only the first cubes of the list, as many as can be stacked") +
                   seeded_search_flags,
        .run = run_tallest},
       {.name = "repaint",
        .summary = "Find the fewest faces to recolor so that there is a tower",
        .examples = {"repaint instances/classroom-3.txt",
                     "repaint puzzle.txt --time-limit 30 --write mended.txt"},
        .options = puzzle_file + flag("--write", "FILE", "also write the mended puzzle") +
                   seeded_search_flags,
        .run = run_repaint},
       {.name = "same",
        .summary =
            "Tell whether two puzzles are one, up to renaming, reordering, turning and mirroring",
        .examples = {"same instances/parker-1967.txt instances/katzenjammer-1900.txt"},
        .options = puzzle_file + operand("OTHER", "the second puzzle") + time_limit_flag +
                   reading_flags + report_flags,
        .run = run_same},
       {.name = "game",
        .summary = "Decide the game in which two players take turns stacking the cubes",
        .examples = {"game instances/parker-1967.txt"},
        .options = puzzle_file + long_run_flags + reading_flags + report_flags,
        .run = run_game}}};
}

}  // namespace insanity::cli

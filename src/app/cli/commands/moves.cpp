#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_moves(const Arguments& arguments) {
  Run run(arguments, {arguments.has("--worst") ? "worst" : "moves"}, 1);
  const Puzzle& puzzle = run.about(load_pieces_in_hand(arguments));
  const bool by_flips = arguments.has("--fewest-flips");
  if (arguments.has("--worst")) {
    arguments.forbid({"--fewest-flips"}, "with --worst");
    const auto positions = run.search([&](const Limits& own) { return survey_moves(puzzle, own); });
    return run.finish(positions ? print_answer(answer_of_survey(*positions), run)
                                : run.undecided());
  }
  if (!run.leave_time_to_finish(puzzle)) return run.finish(run.undecided());
  const Moves moves = run.search(
      [&](const Limits& own) { return (by_flips ? fewest_flips : fewest_moves)(puzzle, own); });
  if (moves.status == Status::unknown) return run.finish(run.undecided());
  return run.finish(print_answer(answer_of(puzzle, moves, by_flips), run));
}

}  // namespace

Command moves_command() {
  return {
      .name = "moves",
      .summary = "Tell the fewest quarter turns from the cubes as written to a tower",
      .examples = {"moves instances/parker-1967.txt", "moves instances/eight-moves.txt --worst"},
      .options = options::join(
          {{options::puzzle_file(),
            {"--worst", "", "go through all starting positions, of up to six cubes"},
            {"--fewest-flips", "",
             "for prisms: turn over as few as can be, even if that takes more moves"}},
           options::long_run(),
           options::layout(),
           options::report()}),
      .run = run_moves};
}

}  // namespace insanity::cli

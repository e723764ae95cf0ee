#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_game(const Arguments& arguments) {
  Run run(arguments, {"winner"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  const auto game = run.search([&](const Limits& own) { return play_game(puzzle, own); });
  return run.finish(game ? print_answer(answer_of(puzzle, *game), run) : run.undecided());
}

}  // namespace

Command game_command() {
  return {
      .name = "game",
      .summary = "Decide the game in which two players take turns stacking the cubes",
      .examples = {"game instances/parker-1967.txt"},
      .options = options::join(
          {{options::puzzle_file()}, options::long_run(), options::layout(), options::report()}),
      .run = run_game};
}

}  // namespace insanity::cli

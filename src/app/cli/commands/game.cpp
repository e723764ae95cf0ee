#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/analysis.hpp"
#include "io/result_writer.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::cli {
namespace {

void write_game_text(Output& output, const Puzzle& puzzle, const GameResult& game) {
  if (game.winner == Winner::draw) {
    output.stream() << "draw: with best play, the whole tower goes up, for example like this\n\n";
  } else {
    output.stream() << fmt::format(
        "the {} player wins: after this line of best play, the {} cannot add {} {}\n\n",
        name_of(game.winner), game.winner == Winner::first ? "second" : "first", piece_name(puzzle),
        game.line.size() + 1);
  }
  write_rotations(output.stream(), puzzle, game.line, output.style());
}

ExitCode run_game(const Arguments& arguments) {
  Run run(arguments, {"winner"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  const auto game = run.search([&](const Limits& own) { return play_game(puzzle, own); });
  if (!game) return run.finish(run.undecided());
  run.print(
      [&](JsonWriter& json) {
        json.member("winner", name_of(game->winner)).member("moves", game->line.size());
        write_rows(json.key("line"), puzzle, game->line);
      },
      [&](std::ostream& /*out*/) { write_game_text(run.output(), puzzle, *game); });
  return run.finish(ExitCode::done);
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

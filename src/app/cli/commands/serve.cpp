#include <sstream>

#include "app/cli/commands/commands.hpp"
#include "app/workbench/assets.hpp"
#include "app/workbench/description.hpp"
#include "app/workbench/server.hpp"

namespace insanity::cli {
namespace {

Puzzle first_puzzle(const Arguments& arguments) {
  if (arguments.has("FILE")) return load_pieces_in_hand(arguments);
  arguments.forbid({"--faces", "--shape", "--no-flip"}, "without a FILE");
  std::istringstream text{std::string(workbench::asset("parker-1967.txt"))};
  return read_puzzle(text).puzzle;
}

ExitCode run_serve(const Arguments& arguments) {
  const workbench::ServerOptions options{
      .port = static_cast<std::uint16_t>(arguments.whole("--port", 0, UINT16_MAX).value_or(1967)),
      .seconds = arguments.positive("--time-limit").value_or(60),
      .threads = limits_from(arguments).threads};
  const Puzzle puzzle = first_puzzle(arguments);
  workbench::require_room(puzzle.cube_count());
  const GentleStop gentle;
  workbench::serve(puzzle, options, interrupted(), [](const std::string& url) {
    Output output("-");
    output.stream() << "The workbench is at " << url << " until you press Ctrl-C.\n";
    output.commit();
  });
  return ExitCode::done;
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Paint, turn and solve cubes in your browser",
      .examples = {"serve", "serve instances/mutando.txt --port 8080"},
      .options = options::join(
          {{{"FILE", "", "the puzzle to start with (default: that of 1967)"},
            {"--port", "N", "listen at http://127.0.0.1:N/; 0 takes any free port (default: 1967)"},
            {"--time-limit", "SECONDS", "for each question that the page asks (default: 60)"},
            options::threads()},
           options::layout()}),
      .run = run_serve};
}

}  // namespace insanity::cli

#include <fmt/format.h>
#include <filesystem>
#include <map>
#include <sstream>
#include "app/cli/commands/commands.hpp"
#include "app/cli/undecided.hpp"
#include "app/workbench/assets.hpp"
#include "app/workbench/handouts.hpp"
#include "app/workbench/server.hpp"

namespace insanity::cli {
namespace {

ReadResult first_puzzle(const Arguments& arguments) {
  if (arguments.has("FILE")) return load_pieces_in_hand(arguments);
  arguments.forbid({"--faces", "--shape", "--no-flip"}, "without a FILE");
  std::istringstream text{std::string(workbench::assets().at("parker-1967.txt"))};
  return read_puzzle(text);
}

ExitCode run_serve(const Arguments& arguments) {
  const workbench::ServerOptions options{
      .port = static_cast<std::uint16_t>(arguments.whole("--port", 0, UINT16_MAX).value_or(1967)),
      .seconds = arguments.positive("--time-limit").value_or(60),
      .threads = limits_from(arguments).threads};
  const ReadResult start = first_puzzle(arguments);
  workbench::require_room(start.puzzle.cube_count());
  const GentleStop gentle;
  workbench::serve(start, options, interrupted(), [](const std::string& url) {
    Output output("-");
    output.stream() << "The workbench is at " << url << " until you press Ctrl-C.\n";
    output.commit();
  });
  return ExitCode::done;
}

ExitCode run_explain(const Arguments& arguments) {
  const std::size_t most_factors = arguments.whole("--limit").value_or(default_most_factors);
  Run run(arguments, {"factors", "factor_pairs"}, 1);
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  if (!run.leave_time_to_finish(puzzle)) return run.finish(run.undecided());
  const GraphMethod method =
      run.search([&](const Limits& own) { return work_graph_method(puzzle, most_factors, own); });
  return run.finish(run.print(answer_of(puzzle, method)));
}

ExitCode run_moves(const Arguments& arguments) {
  Run run(arguments, {arguments.has("--worst") ? "worst" : "moves"}, 1);
  const Puzzle& puzzle = run.about(load_pieces_in_hand(arguments).puzzle);
  const bool by_flips = arguments.has("--fewest-flips");
  if (arguments.has("--worst")) {
    arguments.forbid({"--fewest-flips"}, "with --worst");
    const auto positions = run.search([&](const Limits& own) { return survey_moves(puzzle, own); });
    return run.finish(positions ? run.print(answer_of_survey(*positions)) : run.undecided());
  }
  if (!run.leave_time_to_finish(puzzle)) return run.finish(run.undecided());
  const Moves moves = run.search(
      [&](const Limits& own) { return (by_flips ? fewest_flips : fewest_moves)(puzzle, own); });
  if (moves.status == Status::unknown) return run.finish(run.undecided());
  return run.finish(run.print(answer_of(puzzle, moves, by_flips)));
}

void write_unique(const Census& census, const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw SystemError(
        fmt::format("cannot make {}: {}", printable(folder.string()), error.message()));
  std::map<std::string, std::string> files;
  for (const Puzzle& puzzle : census.unique) {
    std::ostringstream text;
    write_puzzle(text, puzzle);
    const std::string path = folder / fmt::format("unique-{:03}.txt", files.size() + 1);
    require_free_name(path, opening_of(path) == text.view(), "--write");
    files[path] = text.str();
  }
  for (const auto& [path, text] : files) {
    Output file(path);
    file.stream() << text;
    file.commit();
  }
}

ExitCode run_census(const Arguments& arguments) {
  require_report_name(arguments);
  Output output(arguments);
  const Census census = take_census();
  if (arguments.has("--write")) write_unique(census, arguments.text("--write"));
  const Answer answer = answer_of(census);
  if (arguments.has("--json")) answer.write_json(output.stream());
  if (!arguments.has("--json")) answer.write_text(output.stream(), {});
  output.commit();
  return ExitCode::done;
}

}  // namespace

CommandGroup teaching_commands() {
  return {
      "Teach, and make puzzles",
      {{.name = "serve",
        .summary = "Paint, turn and solve cubes in your browser",
        .examples = {"serve", "serve instances/mutando.txt --port 8080"},
        .options =
            operand("FILE", "the puzzle to start with (default: that of 1967)", false) +
            flag("--port", "N",
                 "listen at http://127.0.0.1:N/; 0 takes any free port (default: 1967)") +
            flag("--time-limit", "SECONDS", "for each question that the page asks (default: 60)") +
            threads_flag + reading_flags,
        .run = run_serve},
       {.name = "explain",
        .summary = "Work the classic graph method, step by step",
        .examples = {"explain instances/parker-1967.txt"},
        .options = puzzle_file +
                   flag("--limit", "N", "look for at most N factors (default: 2000)") +
                   long_run_flags + cube_reading_flags + report_flags,
        .run = run_explain},
       draw_command(),
       {.name = "moves",
        .summary = "Tell the fewest quarter turns from the cubes as written to a tower",
        .examples = {"moves instances/parker-1967.txt", "moves instances/eight-moves.txt --worst"},
        .options = puzzle_file +
                   flag("--worst", "", "go through all starting positions, of up to six cubes") +
                   flag("--fewest-flips", "",
                        "for prisms: turn over as few as can be, even if that takes more moves") +
                   long_run_flags + reading_flags + report_flags,
        .run = run_moves},
       {.name = "census",
        .summary = "Tabulate all sets of four different cubes in four colors by their towers",
        .examples = {"census --write unique-puzzles"},
        .options =
            flag("--write", "FOLDER", "write one puzzle of each class that has exactly one tower") +
            report_flags,
        .run = run_census}}};
}

}  // namespace insanity::cli

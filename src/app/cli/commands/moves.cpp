#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/makers.hpp"
#include "puzzle/pieces.hpp"
#include "render/directions.hpp"
#include "render/table.hpp"

namespace insanity::cli {
namespace {

constexpr std::string_view no_tower = "there is no tower, so no turns lead to one\n";

void write_survey_json(JsonWriter& json, const std::vector<std::uint64_t>& positions) {
  json.member("worst", positions.empty() ? std::nullopt : std::optional(positions.size() - 1));
  json.key("distribution").list([&] {
    for (const std::uint64_t count : positions) json.value(std::to_string(count));
  });
}

void write_survey_text(std::ostream& out, const std::vector<std::uint64_t>& positions) {
  if (positions.empty()) {
    out << no_tower;
  } else {
    out << fmt::format("the worst position is {} from a tower\n\n",
                       count_of(positions.size() - 1, "quarter turn"));
    TextRows rows{{"turns", "positions"}};
    for (const std::uint64_t count : positions)
      rows.push_back({std::to_string(rows.size() - 1), std::to_string(count)});
    write_table(out, rows);
  }
}

ExitCode run_moves(const Arguments& arguments) {
  Run run(arguments, {arguments.has("--worst") ? "worst" : "moves"}, 1);
  const Puzzle& puzzle = run.about(load_pieces_in_hand(arguments));
  const bool by_flips = arguments.has("--fewest-flips");
  if (arguments.has("--worst")) {
    arguments.forbid({"--fewest-flips"}, "with --worst");
    require_cubes(puzzle.shape(), "moves --worst");
    const auto positions = run.search([&](const Limits& own) { return survey_moves(puzzle, own); });
    if (!positions) return run.finish(run.undecided());
    run.print([&](JsonWriter& json) { write_survey_json(json, *positions); },
              [&](std::ostream& out) { write_survey_text(out, *positions); });
    return run.finish(ExitCode::done);
  }
  if (!run.leave_time_to_finish(puzzle)) return run.finish(run.undecided());
  const Moves moves = run.search(
      [&](const Limits& own) { return (by_flips ? fewest_flips : fewest_moves)(puzzle, own); });
  if (moves.status == Status::unknown) return run.finish(run.undecided());
  run.print([&](JsonWriter& json) { write_moves(json, puzzle, moves); },
            [&](std::ostream& out) {
              if (moves.status == Status::solved)
                write_directions(out, puzzle, moves, by_flips, run.output().style());
              if (moves.status != Status::solved) out << no_tower;
            });
  return run.finish(moves.fewest || moves.status == Status::unsolvable ? ExitCode::done
                                                                       : ExitCode::undecided);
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

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "insanity/makers.hpp"
#include "io/result_writer.hpp"
#include "puzzle/pieces.hpp"
#include "render/table.hpp"

namespace insanity::cli {
namespace {

constexpr std::string_view no_tower = "there is no tower, so no turns lead to one\n";

std::string instruction(const Shape& shape, Turn turn) {
  const auto position = [&](std::size_t index) { return shape.position_names()[index]; };
  if (turn.flips)
    return fmt::format("turn it over, so that its {} face stays in front", position(0));
  if (!shape.is_cube())
    return fmt::format("spin it, so that its {} face comes to the front", position(turn.from));
  constexpr std::size_t front = 0;
  constexpr std::size_t top = 4;
  std::string_view verb = "roll it sideways";
  if (turn.from == front) verb = turn.to < top ? "spin it on the table" : "tip it";
  return fmt::format("{}, so that its {} face goes to the {}", verb, position(turn.from),
                     position(turn.to));
}

std::vector<std::size_t> flipped_by(const Moves& moves) {
  std::vector<std::size_t> prisms;
  for (const Turn& turn : moves.turns) {
    if (turn.flips) prisms.push_back(turn.cube);
  }
  return prisms;
}

void write_moves_json(JsonWriter& json, const Puzzle& puzzle, const Moves& moves) {
  const Shape& shape = puzzle.shape();
  json.member("moves", moves.tower.empty() ? std::nullopt : std::optional(moves.turns.size()));
  json.key("turns").list([&] {
    for (const Turn& turn : moves.turns) {
      json.object([&] {
        json.member("cube", turn.cube + 1)
            .member("from", shape.position_names()[turn.from])
            .member("to", shape.position_names()[turn.to])
            .member("instruction", instruction(shape, turn));
        if (!shape.is_cube()) json.member("flips", turn.flips);
      });
    }
  });
  if (moves.tower.empty()) return;
  if (!shape.is_cube()) {
    json.key("flipped").list([&] {
      for (const std::size_t prism : flipped_by(moves)) json.value(prism + 1);
    });
  }
  write_rows(json.member("fewest", moves.fewest).key("tower"), puzzle, moves.tower);
}

void write_moves_text(Output& output, const Puzzle& puzzle, const Moves& moves, bool by_flips) {
  std::ostream& out = output.stream();
  const std::vector<std::size_t> flipped = flipped_by(moves);
  std::string count =
      count_of(moves.turns.size(), puzzle.shape().is_cube() ? "quarter turn" : "move");
  if (by_flips) count += fmt::format(" with {} turned over", count_of(flipped.size(), "prism"));
  out << fmt::format("{}, {}\n", count,
                     moves.fewest ? "and no fewer will do" : "not proved to be the fewest");
  if (!flipped.empty()) out << "turned over: " << numbers_of(flipped, output.style()) << '\n';
  if (!moves.turns.empty()) {
    out << (puzzle.shape().is_cube()
                ? "Set the cubes down as the file has them, with their fronts toward you.\n\n"
                : "Set the prisms down as the file has them, with side1 toward you.\n\n");
  }
  for (const Turn& turn : moves.turns)
    out << fmt::format("{} {}: {}\n", piece_name(puzzle), turn.cube + 1,
                       instruction(puzzle.shape(), turn));
  out << '\n';
  write_tower_table(out, puzzle, moves.tower, output.style());
}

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
  const Puzzle puzzle = load_pieces_in_hand(arguments);
  const bool by_flips = arguments.has("--fewest-flips");
  if (arguments.has("--worst")) {
    arguments.forbid({"--fewest-flips"}, "with --worst");
    const auto positions = run.search([&](const Limits& own) { return survey_moves(puzzle, own); });
    if (!positions) return run.finish(run.undecided());
    run.print([&](JsonWriter& json) { write_survey_json(json, *positions); },
              [&](std::ostream& out) { write_survey_text(out, *positions); });
    run.output().commit();
    return ExitCode::done;
  }
  const Moves moves = run.search(
      [&](const Limits& own) { return (by_flips ? fewest_flips : fewest_moves)(puzzle, own); });
  if (moves.status == Status::unknown) return run.finish(run.undecided());
  run.print([&](JsonWriter& json) { write_moves_json(json, puzzle, moves); },
            [&](std::ostream& out) {
              if (moves.status == Status::solved)
                write_moves_text(run.output(), puzzle, moves, by_flips);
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

#include <fmt/format.h>

#include <ostream>
#include <utility>

#include "questions/analysis/turns.hpp"
#include "render/table.hpp"
#include "support/invariant.hpp"
#include "support/text.hpp"

namespace insanity {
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

/// The faces around one corner, which tell how a piece stands.
std::string sight(const Puzzle& puzzle, std::size_t cube, Rotation rotation) {
  const auto at = [&](std::size_t position) -> const std::string& {
    return puzzle.color_name(puzzle.color_at(cube, rotation, position));
  };
  return puzzle.shape().is_cube()
             ? fmt::format("{} in front, {} on the right and {} on top", at(0), at(3), at(4))
             : fmt::format("{} in front and {} to its right", at(0), at(1));
}

struct Direction {
  Turn turn;
  /// What the piece shows before the turn, and after it.
  std::string before;
  std::string after;
};

std::vector<Direction> directions_of(const Puzzle& puzzle, const Moves& moves) {
  std::vector<Direction> directions;
  Tower now(puzzle.cube_count());
  for (const Turn& turn : moves.turns) {
    std::string before = sight(puzzle, turn.cube, now[turn.cube]);
    now[turn.cube] = turned(puzzle.shape(), now[turn.cube], turn);
    directions.push_back({turn, std::move(before), sight(puzzle, turn.cube, now[turn.cube])});
  }
  ensure(moves.tower.empty() || now == moves.tower, "the turns lead to the tower");
  return directions;
}

std::vector<std::size_t> flipped_by(const Moves& moves) {
  std::vector<std::size_t> prisms;
  for (const Turn& turn : moves.turns) {
    if (turn.flips) prisms.push_back(turn.cube);
  }
  return prisms;
}

void add_moves(JsonWriter& json, const Puzzle& puzzle, const Moves& moves) {
  const Shape& shape = puzzle.shape();
  json.member("moves", moves.tower.empty() ? std::nullopt : std::optional(moves.turns.size()));
  json.key("turns").list([&] {
    for (const Direction& direction : directions_of(puzzle, moves)) {
      json.object([&] {
        const Turn turn = direction.turn;
        json.member("cube", turn.cube + 1)
            .member("from", shape.position_names()[turn.from])
            .member("to", shape.position_names()[turn.to])
            .member("instruction", instruction(shape, turn))
            .member("shows", direction.after);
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

}  // namespace

Answer answer_of(const Puzzle& puzzle, const Moves& moves, bool by_flips) {
  const auto data = [&](JsonWriter& json) { add_moves(json, puzzle, moves); };
  const auto words = [&, by_flips](std::ostream& out, TableStyle style) {
    if (moves.status != Status::solved) {
      out << (moves.status == Status::unsolvable ? no_tower : "unknown\n");
      return;
    }
    const std::vector<std::size_t> flipped = flipped_by(moves);
    std::string count =
        count_of(moves.turns.size(), puzzle.shape().is_cube() ? "quarter turn" : "move");
    if (by_flips) count += fmt::format(" with {} turned over", count_of(flipped.size(), "prism"));
    out << fmt::format("{}, {}\n", count,
                       moves.fewest ? "and no fewer will do" : "not proved to be the fewest");
    if (!flipped.empty()) out << "turned over: " << numbers_of(flipped, style) << '\n';
    if (!moves.turns.empty()) {
      out << (puzzle.shape().is_cube()
                  ? "Set the cubes down as the file has them, with their fronts toward you.\n\n"
                  : "Set the prisms down as the file has them, with side1 toward you.\n\n");
    }
    for (const auto& [turn, before, after] : directions_of(puzzle, moves)) {
      out << fmt::format("{} {}: {}\n  from {}\n  to   {}\n", piece_name(puzzle), turn.cube + 1,
                         instruction(puzzle.shape(), turn), before, after);
    }
    out << '\n';
    write_tower_table(out, puzzle, moves.tower, style);
  };
  return {.add_members = data,
          .write_text = words,
          .final = moves.fewest || moves.status == Status::unsolvable};
}

Answer answer_of_survey(const std::vector<std::uint64_t>& positions) {
  const auto data = [&](JsonWriter& json) {
    json.member("worst", positions.empty() ? std::nullopt : std::optional(positions.size() - 1));
    json.key("distribution").list([&] {
      for (const std::uint64_t count : positions) json.value(std::to_string(count));
    });
  };
  const auto words = [&](std::ostream& out, TableStyle /*style*/) {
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
  };
  return {.add_members = data, .write_text = words};
}

}  // namespace insanity

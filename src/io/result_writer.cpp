#include "io/result_writer.hpp"

#include <array>

#include "insanity/formats.hpp"
#include "puzzle/puzzle_hash.hpp"
#include "puzzle/verifier.hpp"
#include "support/names.hpp"

namespace insanity {

void write_rows(JsonWriter& json, const Puzzle& puzzle, const Tower& rotations) {
  const bool named = puzzle.shape().is_cube();
  const auto write_colors = [&](std::size_t cube) {
    for (std::size_t position = 0; const std::string& name : puzzle.shape().position_names()) {
      if (named) json.key(name);
      json.value(puzzle.color_name(puzzle.color_at(cube, rotations[cube], position++)));
    }
  };
  json.list([&] {
    for (std::size_t cube = 0; cube < rotations.size(); ++cube) {
      json.object([&] {
        json.member("cube", cube + 1);
        if (named) write_colors(cube);
        if (!named) json.key("sides").list([&] { write_colors(cube); });
      });
    }
  });
}

void write_members(JsonWriter& json, const Puzzle& puzzle, const Result& result) {
  if (result.status == Status::solved) require_valid(puzzle, result.tower);
  json.member("status", name_of(result.status))
      .member("cubes", puzzle.cube_count())
      .member("colors", puzzle.color_count())
      .member("engine", name_of(result.engine))
      .member("seconds", json_seconds(result.seconds));
  if (const auto& check = result.cross_check) {
    json.key("cross_check").object([&] {
      json.member("engines", std::array{name_of(Engine::sat), name_of(check->backtracker)})
          .member("confirmed", check->confirmed);
    });
  }
  if (const auto& report = result.shard) {
    json.key("shard").object([&] {
      json.member("index", report->shard.index)
          .member("of", report->shard.of)
          .member("exhausted", report->exhausted)
          .member("puzzle_hash", report->puzzle_hash)
          .member("partition", report->partition);
    });
  }
  if (result.status == Status::solved) {
    write_rows(json.key("tower"), puzzle, result.tower);
  } else {
    // A tower shows which puzzle it is for, and a bare verdict would not.
    json.member("reason", result.reason).member("puzzle_hash", puzzle_hash(puzzle));
    if (result.evidence) json.member("evidence", name_of(*result.evidence));
  }
}

void write_result(std::ostream& out, const Puzzle& puzzle, const Result& result) {
  write_json(out, [&](JsonWriter& json) { write_members(json, puzzle, result); });
}

}  // namespace insanity

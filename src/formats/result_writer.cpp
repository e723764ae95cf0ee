#include <fmt/format.h>

#include "formats/json.hpp"
#include "insanity/formats.hpp"
#include "puzzle/verifier.hpp"
#include "support/names.hpp"
#include "support/text_writer.hpp"

namespace insanity {
namespace {

void write_tower(TextWriter& text, const Puzzle& puzzle, const Tower& tower) {
  const auto positions = puzzle.shape().position_names();
  text << "[";
  for (std::size_t cube = 0; cube < tower.size(); ++cube) {
    text << (cube == 0 ? "" : ", ") << R"({"cube": )" << cube + 1;
    for (std::size_t position = 0; position < positions.size(); ++position) {
      const Color color = puzzle.color_at(cube, tower[cube], position);
      text << ", \"" << positions[position] << "\": " << json_string(puzzle.color_name(color));
    }
    text << "}";
  }
  text << "]";
}

}  // namespace

// Written piece by piece, since a JSON document of a million rows would take a gigabyte.
void write_result(std::ostream& out, const Puzzle& puzzle, const Result& result) {
  if (result.status == Status::solved) require_valid(puzzle, result.tower);
  TextWriter text(out);
  text << fmt::format(
      R"({{"status": "{}", "cubes": {}, "colors": {}, "engine": "{}", "seconds": {:.6f})",
      name_of(result.status), puzzle.cube_count(), puzzle.color_count(), name_of(result.engine),
      result.seconds);
  if (const auto& check = result.cross_check) {
    text << fmt::format(R"(, "cross_check": {{"engines": ["sat", "{}"], "confirmed": {}}})",
                        name_of(check->backtracker), check->confirmed);
  }
  if (const auto& report = result.shard) {
    text << fmt::format(
        R"(, "shard": {{"index": {}, "of": {}, "exhausted": {}, "puzzle_hash": {}, "partition": {}}})",
        report->shard.index, report->shard.of, report->exhausted, json_string(report->puzzle_hash),
        json_string(report->partition));
  }
  if (result.status == Status::solved) {
    text << R"(, "tower": )";
    write_tower(text, puzzle, result.tower);
  } else {
    text << R"(, "reason": )" << json_string(result.reason);
  }
  text << "}\n";
  text.flush();
}

}  // namespace insanity

#include <fmt/format.h>

#include "formats/json.hpp"
#include "formats/tower_rows.hpp"
#include "insanity/formats.hpp"
#include "puzzle/puzzle_hash.hpp"
#include "puzzle/verifier.hpp"
#include "support/names.hpp"
#include "support/text_writer.hpp"

namespace insanity {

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
    write_rows(text, puzzle, result.tower);
  } else {
    // A tower shows which puzzle it is for, and a bare verdict would not.
    text << R"(, "reason": )" << json_string(result.reason) << R"(, "puzzle_hash": )"
         << json_string(puzzle_hash(puzzle));
  }
  text << "}\n";
  text.flush();
}

}  // namespace insanity

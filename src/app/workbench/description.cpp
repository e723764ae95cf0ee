#include "app/workbench/handouts.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace insanity::workbench {

void require_room(std::size_t pieces) {
  if (pieces <= max_pieces) return;
  throw InputError(fmt::format(
      "the page holds up to {} cubes, and this is {}; choose a smaller puzzle, or solve it on "
      "the command line, which takes millions",
      max_pieces, count_of(pieces, "cube")));
}

void describe_puzzle(JsonWriter& json, const Puzzle& puzzle, const ChosenPaints& chosen) {
  const Shape& shape = puzzle.shape();
  const std::vector<Paint> paints = paints_for(puzzle, chosen);
  const std::vector<Color> listed = colors_by_name(puzzle);
  std::vector<std::size_t> place_of(listed.size());
  for (std::size_t place = 0; const Color color : listed) place_of[color] = place++;
  json.key("puzzle").object([&] {
    json.key("shape").object([&] {
      json.member("header", header_of(shape))
          .member("piece", piece_name(puzzle))
          .member("positions", shape.position_names())
          .member("sides", sides_around(shape))
          .member("flips", shape.rotation_count() > shape.side_count());
    });
    json.key("colors").list([&] {
      for (const Color color : listed) {
        json.object([&] {
          json.member("name", puzzle.color_name(color)).member("paint", paints[color].hex());
        });
      }
    });
    json.key("cubes").list([&] {
      for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
        json.list([&] {
          for (const Color color : puzzle.faces(cube)) json.value(place_of[color]);
        });
      }
    });
  });
}

void describe_reading(JsonWriter& json, const ReadResult& read) {
  describe_puzzle(json, read.puzzle);
  json.member("unfinished", read.unfinished).key("saved").list([&] {
    for (const auto& [name, paint] : read.paints) json.value(std::array{name, paint.hex()});
  });
}

}  // namespace insanity::workbench

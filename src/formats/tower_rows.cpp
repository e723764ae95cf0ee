#include "formats/tower_rows.hpp"

#include "formats/json.hpp"

namespace insanity {

void write_rows(TextWriter& text, const Puzzle& puzzle, const Tower& rotations) {
  const auto positions = puzzle.shape().position_names();
  const bool named = puzzle.shape().is_cube();
  text << "[";
  for (std::size_t cube = 0; cube < rotations.size(); ++cube) {
    text << (cube == 0 ? "" : ", ") << R"({"cube": )" << cube + 1;
    for (std::size_t position = 0; position < positions.size(); ++position) {
      text << ", ";
      if (named) text << "\"" << positions[position] << "\": ";
      if (!named && position == 0) text << R"("sides": [)";
      text << json_string(puzzle.color_name(puzzle.color_at(cube, rotations[cube], position)));
    }
    text << (named ? "}" : "]}");
  }
  text << "]";
}

}  // namespace insanity

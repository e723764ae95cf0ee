#include <algorithm>

#include "insanity/formats.hpp"
#include "io/face_order.hpp"
#include "support/text_writer.hpp"

namespace insanity {

void write_puzzle(std::ostream& out, const Puzzle& puzzle) {
  TextWriter text(out);
  text << header_of(puzzle.shape()) << "\n";
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    // The names of a large puzzle are all over memory.
    for (const Color color : puzzle.faces(std::min(cube + 4, puzzle.cube_count() - 1)))
      __builtin_prefetch(&puzzle.color_name(color));
    std::string_view separator;
    for (const Color color : puzzle.faces(cube)) {
      text << separator << puzzle.color_name(color);
      separator = " ";
    }
    const auto name = [&](Color color) -> const std::string& { return puzzle.color_name(color); };
    if (std::ranges::equal(puzzle.faces(cube), Shape::cube().position_names(), {}, name))
      text << cube_mark;
    text << "\n";
  }
  text.flush();
}

}  // namespace insanity

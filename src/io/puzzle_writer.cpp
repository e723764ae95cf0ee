#include <fmt/format.h>

#include <algorithm>

#include "insanity/formats.hpp"
#include "io/face_order.hpp"
#include "puzzle/pieces.hpp"
#include "support/text_writer.hpp"

namespace insanity {
namespace {

void write_pieces(std::ostream& out, const Puzzle& puzzle, std::span<const std::size_t> origins) {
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
    if (!origins.empty()) text << fmt::format("  # {} {}", piece_name(puzzle), origins[cube] + 1);
    const auto is_face = [&](Color color) {
      return face_named(puzzle.color_name(color)).has_value();
    };
    const auto is_punctuated = [&](Color color) {
      return final_punctuation(puzzle.color_name(color)) != ' ';
    };
    if (std::ranges::all_of(puzzle.faces(cube), is_face) ||
        std::ranges::any_of(puzzle.faces(cube), is_punctuated))
      text << cube_mark;
    text << "\n";
  }
  text.flush();
}

}  // namespace

void write_puzzle(std::ostream& out, const Puzzle& puzzle) {
  write_pieces(out, puzzle, {});
}

void write_selection(std::ostream& out, const Puzzle& whole, std::span<const std::size_t> cubes) {
  write_pieces(out, select_cubes(whole, cubes), cubes);
}

}  // namespace insanity

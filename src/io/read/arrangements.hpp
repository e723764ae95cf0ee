#pragma once

#include <span>
#include <vector>

#include "io/read/tokens.hpp"

// The ways in which rows of words can make up pieces. Each throws `Misfit` if they do not.
namespace insanity::layouts {

using Rows = std::span<const Row>;

struct Arranged {
  /// One piece after another.
  std::vector<Token> faces{};
  /// The rows before and after the pieces, which must turn out to be titles or a count.
  std::vector<const Row*> margins{};
  /// Whether the layout itself tells which face is which. They are then in the usual order.
  bool oriented = false;
  /// Whether other files could fit too, so that it counts only with as many colors as pieces.
  bool doubtful = false;
};

/// A piece a row, perhaps after its number. With `named_column`, the first word is always a name.
Arranged piece_a_row(Rows rows, std::size_t faces, bool named_column);

/// All pieces in a single row.
Arranged single_row(Rows rows, std::size_t faces);

/// `width` faces a row: a pair, or just one.
Arranged several_rows_a_piece(Rows rows, std::size_t faces, std::size_t width);

/// Each face's name is followed by its color, or by its colors on several cubes.
Arranged keyed_by_face(Rows rows);

/// Cubes drawn unfolded, as seen from outside.
Arranged nets(Rows rows);

/// Whether the words are numbers or letters that count up from the first one there is.
bool count_up(std::span<const std::string_view> words);

}  // namespace insanity::layouts

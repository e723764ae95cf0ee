#pragma once

#include <algorithm>

#include "io/read/readers.hpp"
#include "io/reading_messages.hpp"
#include "support/text.hpp"

// The grammar of a line, for all readers alike.
namespace insanity::reading {

/// More lines than this in a row, beside comments, are no titles.
inline constexpr std::size_t most_titles = 100;

/// How a piece is written. All of a puzzle's are alike, or a broken one could pass for whole.
struct Style {
  bool labeled = false, numbered = false, paired = false, lettered = false;
  std::vector<std::size_t> line_widths{};
  bool operator==(const Style&) const = default;
};

/// Whether a word, in any case, is one of the `names`, which have blanks between them.
bool is_any_of(std::string_view word, std::string_view names);
bool is_number(std::string_view word);
/// Such as `#f00` or `#ff0000`.
bool is_hex_color(std::string_view word);

enum class Noun : std::uint8_t { none, piece, puzzle, face };

/// What `cube`, `Set 2` or `face_3` is about: a noun, alone or with a number.
Noun noun_of(std::string_view word);
/// The number that ends a label such as `3` or `cube3`; 1 for `A`, and so on.
std::optional<std::size_t> ordinal(std::string_view label);
/// Whether the labels count up from 0 or 1.
bool count_up(Words labels);
/// Whether a line or a comment is such as `Puzzle 2`.
bool announces_puzzle(std::string_view line);
/// The line up to a `#` or `//` that starts a comment, as that of `#ff0000` or `Cube #3` does not.
std::string_view without_comment(std::string_view line, std::size_t number);
/// Takes a label such as `3.`, `(3)`, `Cube 3` or `mine:` off the line. Empty if it has none.
std::string_view take_label(std::string_view& line);

/// All the words of a text, whatever parts them.
Texts words_of(std::string_view text);
/// Parts a text at the strongest kind of separator that it has outside of quotes: commas and
/// brackets, then blanks, then hyphens and slashes.
Texts parts_of(std::string_view text);
/// Adds the `count` colors of a text: that many parts, three pairs, or one word of letters.
bool spell(std::string_view text, std::size_t count, Texts& names, Style& style);

/// The header that the words are: face names, their initials, or `Face 1, Face 2, ...`. Throws
/// `Misfit` for one with a slip, which must not pass for a piece.
std::optional<Header> header_of_words(Words words, std::size_t line, const Shape& shape);
/// The same for a line, which may also be `prism:K`.
std::optional<Header> header_of_line(std::string_view text, std::size_t line, const Shape& shape);
/// The line of the first header, or 0.
std::size_t first_header(std::string_view text, const Shape& shape);
/// Throws `Misfit` for a key or heading that is not read, but could change the puzzle.
void refuse_meaningful(std::string_view key, std::size_t line);

}  // namespace insanity::reading

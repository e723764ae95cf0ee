#pragma once

#include <algorithm>
#include <set>

#include "io/face_order.hpp"
#include "io/read/readers.hpp"
#include "support/text.hpp"

// What words and headings mean, to all readers alike.
namespace insanity::reading {

/// Whether a word, in any case, is one of the `names`, which have blanks between them.
bool is_any_of(std::string_view word, std::string_view names);
bool is_number(std::string_view word);
bool is_face(std::string_view word);
/// Such as `#f00` or `#ff0000`.
bool is_hex_color(std::string_view word);

inline std::string_view piece_noun(const Shape& shape) {
  return shape.is_cube() ? "cube" : "prism";
}

enum class Noun : std::uint8_t { none, piece, puzzle, face, pair, palette };

/// What `cube`, `Set 2` or `face_3` is about: a noun, alone or with a number.
Noun noun_of(std::string_view word);
/// The number that ends a label such as `3` or `cube3`; 1 for `A`, and so on.
std::optional<std::size_t> ordinal(std::string_view label);
/// Whether the labels count up from 0 or 1.
bool count_up(Words labels);
/// Whether a comment is such as `# Puzzle 2`.
bool announces_puzzle(std::string_view comment);
/// The letters of a word, or the word itself if it is a color such as `ff0000`.
Texts letters_of(std::string_view word);
/// The text with what word processors put for blanks, quotes and dashes made plain.
std::string made_plain(std::string_view text);

/// Tells headers from other rows: face names, their initials, or `Face 1, Face 2, ...`.
class HeaderFinder {
 public:
  /// The whole text, which must outlive this, shows whether a word is also a color.
  explicit HeaderFinder(std::string_view text = "") : text_(text) {}

  /// Throws `Misfit` for a header with a slip, which must not pass for a piece.
  std::optional<Header> find(Words words, std::size_t line, const Shape& shape);

 private:
  bool stands_alone(Words words, std::string_view word);

  std::string_view text_;
  /// What `stands_alone` has confirmed, since a header may come thousands of times.
  std::set<std::string> alone_;
};

/// Whether a row such as `Cube, 1, 2, 3, 4, 5, 6` could just number the columns.
bool numbers_columns(Words words, std::size_t faces);

/// A comment or other line that names each face once. It may tell their order, or may not.
struct Remark {
  FaceOrder order{};
  std::size_t line = 0;
  /// Whether its other words, if any, only introduce an order.
  bool states_order = false;
  /// Whether it numbers the faces in another order than it names them.
  bool renumbers = false;
};

std::vector<Remark> find_remarks(std::string_view text);

/// Gives a listing that has no order the one that the remarks state, with a note. Throws
/// `Misfit` if one may or may not mean another order.
void heed_remarks(const std::vector<Remark>& remarks, Listing& listing);

}  // namespace insanity::reading

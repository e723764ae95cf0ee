#pragma once

#include <initializer_list>

#include "io/read/listing.hpp"

// What single words mean, to all readers alike.
namespace insanity::reading {

/// Ignores case.
bool is_any_of(std::string_view word, std::initializer_list<std::string_view> names);
bool is_number(std::string_view word);
/// Such as `#f00` or `#ff0000`.
bool is_hex_color(std::string_view word);

/// Such as `ff0000`, which has both digits and letters.
bool is_hex_name(std::string_view word);

enum class Noun : std::uint8_t { none, piece, puzzle, face, pair, palette };

/// What `cube`, `Set 2` or `face_3` is about: a noun, alone or with a number.
Noun noun_of(std::string_view word);

/// The number that ends a label such as `3` or `cube3`; 1 for `A`, and so on.
std::optional<std::size_t> ordinal(std::string_view label);

/// Whether the labels count up from 0 or 1.
bool count_up(Words labels);

/// The text with what word processors put for blanks, quotes and dashes made plain.
std::string made_plain(std::string_view text);

/// Why a word cannot name a color, if it cannot.
std::optional<std::string> name_fault(std::string_view name);

}  // namespace insanity::reading

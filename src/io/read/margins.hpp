#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// What stands at the two ends of a line and is no color: a label, and a comment.
namespace insanity::layouts {

/// Whether a word is a color such as `#f00` or `#ff0000`.
bool is_hex_color(std::string_view word);

/// The length of a label such as `3.`, `cube #3:` or `cube3 =` at the start of a line, or 0.
std::size_t label_length(std::string_view line);

/// A label that says which part of each piece a row gives.
struct PartLabel {
  std::size_t length = 0;
  /// 1 for `Face 3:` or `Side 3`, 2 for `Pair 3`, and 0 if the line has no such label.
  std::uint8_t faces = 0;
};

PartLabel part_label(std::string_view line);

/// How many pieces a heading such as `Cube 1, Cube 2, Cube 3` puts side by side; 0 for other lines.
std::size_t pieces_in_heading(std::string_view line);

/// The line up to a `#` or `//` that starts a comment. Colors like `#ff0000` start none. Throws
/// `Misfit` where that is unclear.
std::string_view without_comment(std::string_view line, std::size_t number);

}  // namespace insanity::layouts

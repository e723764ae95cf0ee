#pragma once

#include <cstddef>
#include <string_view>

// What stands at the two ends of a line and is no color: a label, and a comment.
namespace insanity::layouts {

/// Whether a word is a color such as `#f00` or `#ff0000`.
bool is_hex_color(std::string_view word);

/// The length of a label such as `3.`, `cube #3:` or `cube3 =` at the start of a line, or 0.
std::size_t label_length(std::string_view line);

/// The line up to a `#` or `//` that starts a comment. Colors like `#ff0000` start none, and
/// neither does a `#` before a list of all six faces. Throws `Misfit` where that is unclear.
std::string_view without_comment(std::string_view line, std::size_t number);

}  // namespace insanity::layouts

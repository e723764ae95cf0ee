#include "support/text.hpp"

#include <fmt/format.h>

#include <istream>

#include "insanity/error.hpp"
#include "support/decompressed.hpp"

namespace insanity {
namespace {

std::string in_binary_units(std::size_t bytes) {
  return bytes >> 30 > 0 ? fmt::format("{} GiB", bytes >> 30) : fmt::format("{} MiB", bytes >> 20);
}

/// How many bytes at the start are UTF-8 without a NUL.
std::size_t valid_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size() && text[at] != '\0') {
    const std::size_t length = (text[at] & 0x80) == 0 ? 1 : first_character(text.substr(at)).length;
    if (length == 0) break;
    at += length;
  }
  return at;
}

}  // namespace

std::string read_text(std::istream& in, const std::string& source, std::size_t max_bytes) {
  Decompressed bytes(in, source);
  std::string text;
  std::string block(1 << 16, '\0');
  // A NUL ends the reading, since binary data may have no end.
  for (std::string_view last; last.find('\0') == std::string_view::npos;) {
    last = {block.data(), static_cast<std::size_t>(
                              bytes.stream().read(block.data(), std::ssize(block)).gcount())};
    if (last.empty()) break;
    if (text.size() + last.size() > max_bytes)
      throw InputError(
          source, fmt::format("it is larger than the limit of {}", in_binary_units(max_bytes)));
    text += last;
  }
  if (const std::size_t valid = valid_length(text); valid < text.size()) {
    Lines lines(std::string_view(text).substr(0, valid + 1));
    while (lines.next()) continue;
    throw InputError(
        source,
        "this is not UTF-8 text; save it as UTF-8 (a spreadsheet as \"CSV UTF-8\"), or convert it "
        "with 'iconv -f ENCODING -t UTF-8', where ENCODING is such as UTF-16 or WINDOWS-1252",
        lines.number());
  }
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return text;
}

}  // namespace insanity

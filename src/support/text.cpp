#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

namespace insanity {
namespace {

/// The length in bytes of the printable character that starts `text`, or 0 if none does.
std::size_t printable_length(std::string_view text) {
  const auto [code, length] = first_character(text);
  const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  // These reverse the text after them, and the last two are not allowed in XML.
  const bool unsafe = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
                      code == 0xfffe || code == 0xffff;
  return control || unsafe ? 0 : length;
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string normalized(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto length =
      utf8proc_map(bytes_of(text), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<void, decltype(&std::free)> owner(bytes, std::free);
  if (length == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

}  // namespace

Character first_character(std::string_view text) {
  if ((text.front() & 0x80) == 0) return {.code = static_cast<char32_t>(text.front()), .length = 1};
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  if (length < 0) return {};
  return {.code = static_cast<char32_t>(code), .length = static_cast<std::size_t>(length)};
}

bool is_printable(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += length != 0 ? std::string(text.substr(0, length))
                         : fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  return fmt::format("'{}{}'", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const bool markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string count_of(std::size_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string list_of(std::span<const std::size_t> indexes, std::string_view noun) {
  constexpr std::size_t longest = 16;
  std::string list = fmt::format("{}{} ", noun, indexes.size() == 1 ? "" : "s");
  for (std::size_t at = 0; at < indexes.size(); ++at) {
    if (at + 2 == longest && indexes.size() > longest) {
      return list + " and " + count_of(indexes.size() - at, "other");
    }
    if (at > 0) list += at + 1 == indexes.size() ? " and " : ", ";
    list += std::to_string(indexes[at] + 1);
  }
  return list;
}

std::string format_seconds(double seconds) {
  constexpr double hour = 3600;
  constexpr double day = 24 * hour;
  constexpr double year = 365.25 * day;
  if (seconds < 0.001) return fmt::format("{:.3f} ms", seconds * 1000);
  if (seconds < 1) return fmt::format("{:.1f} ms", seconds * 1000);
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds < 600) return fmt::format("{:.1f} s", seconds);
  if (seconds < 2 * hour) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 2 * day) return fmt::format("{:.1f} h", seconds / hour);
  if (seconds < 2 * year) return fmt::format("{:.0f} days", seconds / day);
  return fmt::format("{:.3g} years", seconds / year);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

std::string made_plain(std::string_view text) {
  return is_ascii(text) ? std::string(text) : normalized(text, UTF8PROC_LUMP | UTF8PROC_IGNORE);
}

std::string fold_case(std::string_view text) {
  return is_ascii(text) ? lowercase(text) : normalized(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
}

std::vector<std::string_view> graphemes(std::string_view text) {
  std::vector<std::string_view> all;
  utf8proc_int32_t state = 0;
  for (utf8proc_int32_t last = 0; !text.empty();) {
    const Character next = first_character(text);
    const auto code = static_cast<utf8proc_int32_t>(next.code);
    if (utf8proc_grapheme_break_stateful(std::exchange(last, code), code, &state) || all.empty())
      all.push_back(text.substr(0, 0));
    text.remove_prefix(std::max<std::size_t>(next.length, 1));
    all.back() = {all.back().begin(), text.begin()};
  }
  return all;
}

std::string_view trimmed(std::string_view text, std::string_view characters) {
  const auto among = [&](char c) { return std::ranges::find(characters, c) != characters.end(); };
  while (!text.empty() && among(text.front())) text.remove_prefix(1);
  while (!text.empty() && among(text.back())) text.remove_suffix(1);
  return text;
}

void split(std::string_view text, std::string_view separators,
           std::vector<std::string_view>& words) {
  words.clear();
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at < text.size() && std::ranges::find(separators, text[at]) == separators.end()) continue;
    if (at > start) words.push_back(text.substr(start, at - start));
    start = at + 1;
  }
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const auto* end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(rest_.begin(), end);
  rest_.remove_prefix(line.size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++number_;
  return line;
}

}  // namespace insanity

#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <clocale>
#include <cstdint>
#include <cwctype>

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

}  // namespace

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {.code = lead, .length = 1};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return {};
    code = (code << 6) | (byte & 0x3f);
  }
  constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  if (code < least_of_length[length] || code > 0x10ffff || surrogate) return {};
  return {.code = code, .length = length};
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

std::string fold_case(std::string_view text) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  std::string folded;
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    // The result is only compared, so a wide character may stand as its number.
    folded += length > 1 && unicode != nullptr
                  ? fmt::format("#{:x}#", towlower_l(code, unicode))
                  : lowercase(text.substr(0, std::max<std::size_t>(length, 1)));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return folded;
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

#include "support/text.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <istream>

#include "insanity/error.hpp"

namespace insanity {
namespace {

/// The length in bytes of the printable character that starts `text`, or 0 if none does.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = (code << 6) | (byte & 0x3f);
  }
  // The least two-byte character, U+00A0, comes after the C1 control codes.
  constexpr std::array<char32_t, 5> least_of_length{0, 0, 0xa0, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code >= least_of_length[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

std::string from_utf16(std::string bytes, const std::string& source) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (std::bit_cast<std::intptr_t>(converter) == -1) {
    throw SystemError(source + ": this system cannot convert UTF-16; save the file as UTF-8");
  }
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread != 0) throw InputError(source + ": the file starts as UTF-16, but is cut or damaged");
  text.resize(text.size() - room);
  return text;
}

}  // namespace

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

std::string list_cubes(std::span<const std::size_t> cubes) {
  constexpr std::size_t longest = 16;
  std::string list = cubes.size() == 1 ? "cube " : "cubes ";
  for (std::size_t at = 0; at < cubes.size(); ++at) {
    if (at + 2 == longest && cubes.size() > longest) {
      return list + " and " + count_of(cubes.size() - at, "other");
    }
    if (at > 0) list += at + 1 == cubes.size() ? " and " : ", ";
    list += std::to_string(cubes[at] + 1);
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

std::string read_text(std::istream& in, const std::string& source) {
  std::string text;
  std::string block(std::size_t{1} << 16, '\0');
  while (in.read(block.data(), std::ssize(block)) || in.gcount() > 0) {
    text.append(block, 0, static_cast<std::size_t>(in.gcount()));
  }
  if (in.bad() || !in.eof()) throw SystemError(source + ": reading failed");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return from_utf16(std::move(text), source);
  }
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  return text;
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

#include "io/read/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace insanity::reading {
namespace {

constexpr std::string_view digits = "0123456789";

std::optional<std::string_view> plain_form(char32_t code) {
  const auto in = [&](std::u32string_view codes) { return codes.find(code) < codes.size(); };
  if (in(U"\u00a0\u202f\u205f\u3000\u2022\u00b7\f\v\x1a") || (code >= 0x2000 && code <= 0x200a))
    return " ";
  if (in(U"\u00ad\u200b\u200e\u200f\u2060\ufeff\ufe0f")) return "";
  if (in(U"\u2018\u2019")) return "'";
  if (in(U"\u201c\u201d\u201e\u00ab\u00bb")) return "\"";
  if (in(U"\u2212\u2192\u2194") || (code >= 0x2010 && code <= 0x2015)) return "-";
  if (in(U"\uff0c\u3001\uff1b")) return ",";
  if (in(U"\u2028\u2029\u0085")) return "\n";
  if (in(U"\uff1a")) return ":";
  if (code >= 0x2500 && code <= 0x257f) return "|";
  return std::nullopt;
}

}  // namespace

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, lowercase(word)) != names.end();
}

bool is_number(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) { return c >= '0' && c <= '9'; });
}

bool is_hex_color(std::string_view word) {
  return (word.size() == 4 || word.size() == 7 || word.size() == 9) && word.starts_with('#') &&
         word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

bool is_hex_name(std::string_view word) {
  return word.size() == 6 && word.find_first_of(digits) < 6 && !is_number(word) &&
         is_hex_color("#" + std::string(word));
}

Noun noun_of(std::string_view word) {
  if (word.size() < 3 || word[1] < 'A') return Noun::none;
  word = word.substr(0, word.find_last_not_of("0123456789 _-#") + 1);
  if (is_any_of(word, {"cube", "block", "dice", "die", "piece", "prism", "slice"}))
    return Noun::piece;
  if (is_any_of(word, {"puzzle", "set", "case", "test", "instance", "problem", "game", "example"}))
    return Noun::puzzle;
  if (is_any_of(word, {"face", "side"})) return Noun::face;
  if (is_any_of(word, {"colors", "colours", "palette", "legend"})) return Noun::palette;
  return is_any_of(word, {"pair"}) ? Noun::pair : Noun::none;
}

std::optional<std::size_t> ordinal(std::string_view label) {
  if (label.size() == 1 && (label[0] | ' ') >= 'a' && (label[0] | ' ') <= 'z')
    return (label[0] | ' ') - 'a' + 1;
  return parse_number<std::size_t>(label.substr(label.find_last_not_of(digits) + 1));
}

bool count_up(Words labels) {
  std::size_t next = !labels.empty() && ordinal(labels.front()) == 0 ? 0 : 1;
  return std::ranges::all_of(labels, [&](auto label) { return ordinal(label) == next++; });
}

std::string made_plain(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto* other = std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; });
    plain.append(text.begin(), other);
    text = {other, text.end()};
    if (text.empty()) break;
    const Character character = first_character(text);
    const std::size_t length = std::max<std::size_t>(character.length, 1);
    plain += plain_form(character.code).value_or(text.substr(0, length));
    text.remove_prefix(length);
  }
  return plain;
}

std::optional<std::string> name_fault(std::string_view name) {
  constexpr std::size_t max_bytes = 256;
  if (name.size() > max_bytes)
    return fmt::format("the name {} is longer than {} bytes", quote(name), max_bytes);
  if (!is_printable(name)) return quote(name) + " has a control code";
  if (name.find('#') < name.size()) return quote(name) + " has a '#', which no name may have";
  return std::nullopt;
}

}  // namespace insanity::reading

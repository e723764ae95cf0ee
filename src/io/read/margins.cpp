#include "io/read/margins.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "io/face_order.hpp"
#include "io/read/tokens.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view separators = " \t,;|/:=()[]{}\"'";

/// Takes a run of these characters off the front of `text`.
std::string_view take(std::string_view& text, std::string_view characters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(run.size());
  return run;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  split(text, separators, words);
  return words;
}

bool take_piece_word(std::string_view& text) {
  const std::string start = lowercase(text.substr(0, 6));
  for (const std::string_view word : {"cube", "block", "dice", "die", "piece", "prism"}) {
    if (!start.starts_with(word)) continue;
    text.remove_prefix(word.size());
    return true;
  }
  return false;
}

/// `Cube 3`, `cube_3`, `Cube #3`, `Cube no. 3` or `Cube C:`.
bool take_piece_label(std::string_view& text) {
  if (!take_piece_word(text)) return false;
  const bool spaced = !take(text, " _-").empty();
  if (lowercase(text.substr(0, 3)) == "no.") text.remove_prefix(3);
  take(text, " #");
  if (take(text, digits).empty()) {
    if (!spaced || text.empty() || (text.size() > 1 && text[1] != ':')) return false;
    text.remove_prefix(1);
  }
  if (!text.empty() && separators.find(text.front()) == std::string_view::npos &&
      text.front() != '.')
    return false;
  take(text, "\"*");
  take(text, " ");
  take(text, ":=.)");
  return true;
}

/// `3.`, `3)`, `(3)` or `3:`, with a blank or a bracket after it.
bool take_number_label(std::string_view& text) {
  const bool opened = take(text, "(").size() == 1;
  if (take(text, digits).empty()) return false;
  const std::string_view mark = take(text, ".):");
  if (mark.empty() || (opened && mark.front() != ')')) return false;
  // `1: 2` may be a pair, and `(1) (2) ...` colors.
  if (text.find(opened ? "(" : ":") != std::string_view::npos && words_of(text).size() < 6)
    return false;
  return text.empty() ? mark != ")"
                      : std::string_view(" \t([").find(text.front()) != std::string_view::npos;
}

bool names_all_faces(std::string_view text) {
  std::set<std::uint8_t> faces;
  const auto words = words_of(text);
  for (const std::string_view word :
       std::span(words).last(std::min<std::size_t>(words.size(), 6))) {
    if (const auto face = face_named(word)) faces.insert(*face);
  }
  return faces.size() == 6;
}

}  // namespace

bool is_hex_color(std::string_view word) {
  return (word.size() == 4 || word.size() == 7 || word.size() == 9) && word.starts_with('#') &&
         word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

std::size_t label_length(std::string_view line) {
  std::string_view start = line;
  take(start, " \t|*-");
  for (const auto take_label : {take_piece_label, take_number_label}) {
    std::string_view rest = start;
    if (take_label(rest)) return line.size() - rest.size();
  }
  return 0;
}

PartLabel part_label(std::string_view line) {
  std::string_view rest = line;
  take(rest, " \t|*-\"");
  const std::string word = lowercase(rest.substr(0, 4));
  if (word != "face" && word != "side" && word != "pair") return {};
  rest.remove_prefix(word.size());
  take(rest, " _-#");
  if (take(rest, digits).empty()) return {};
  // A line with several such labels heads columns.
  if (lowercase(rest).find(word) != std::string::npos) return {};
  take(rest, "\"*");
  take(rest, " :=.)");
  return {.length = line.size() - rest.size(),
          .faces = static_cast<std::uint8_t>(word == "pair" ? 2 : 1)};
}

std::size_t pieces_in_heading(std::string_view line) {
  constexpr std::size_t longest_heading = 1 << 16;
  // Code may list pieces by such names.
  if (line.size() > longest_heading || line.find_first_of("([{=") != std::string_view::npos)
    return 0;
  take(line, separators);
  if (line.starts_with('#')) return 0;
  std::size_t pieces = 0;
  for (bool corner = true; !line.empty(); corner = false) {
    std::string_view rest = line;
    take(rest, "*");
    const bool named = take_piece_word(rest);
    take(rest, " _-#");
    const std::string_view name = rest.substr(0, rest.find_first_of(" \t,;|:\"'*"));
    if (named && (name == std::to_string(pieces + 1) || name == std::to_string(pieces) ||
                  lowercase(name) == std::string(1, static_cast<char>('a' + pieces)))) {
      ++pieces;
      line = rest.substr(name.size());
    } else if (corner) {
      line.remove_prefix(std::min(line.find_first_of(" \t,;|"), line.size()));
    } else {
      return 0;
    }
    take(line, " \t,;|:\"'*");
  }
  return pieces > 1 ? pieces : 0;
}

std::string_view without_comment(std::string_view line, std::size_t number) {
  if (const std::size_t slashes = line.find("//");
      slashes == 0 || (slashes < line.size() && line[slashes - 1] == ' ')) {
    line = line.substr(0, slashes);
  }
  const std::size_t first = line.find('#');
  if (first == std::string_view::npos) return line;
  const auto words = words_of(line);
  const auto hex_colors = std::ranges::count_if(words, is_hex_color);
  const bool leads = line.find_first_not_of(" \t|") == first;
  if (leads && names_all_faces(line.substr(first + 1))) return {};
  for (std::size_t at = first; at != std::string_view::npos; at = line.find('#', at + 1)) {
    const std::string_view word =
        line.substr(at, line.find_first_of(" \t,;|/:=()[]{}\"'-", at) - at);
    if (is_hex_color(word) && (hex_colors > 1 || word.size() > 4)) continue;
    const bool numbered =
        word.size() > 1 && word.find_first_not_of(digits, 1) == std::string_view::npos;
    if (leads && at == first && numbered && words.size() == 7) return line.substr(at + 1);
    // A spreadsheet's `#N/A` starts a row of cells.
    const bool celled = word.size() > 1 && std::ranges::count_if(line, [](char c) {
                                             return c == ',' || c == ';' || c == '\t';
                                           }) >= 5;
    if (leads && at == first && (celled || (is_hex_color(word) && words.size() == 6))) {
      throw Misfit{
          number,
          "this may be a cube or a comment; drop the '#' for a cube, or put a blank after it"};
    }
    return line.substr(0, at);
  }
  return line;
}

}  // namespace insanity::layouts

#include "io/read/words.hpp"

namespace insanity::reading {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::array<std::string_view, 3> separators{",;|\t()[]{}", " ", "-/:"};

/// A quote opens only at the start of a word, so `R'` is a name. Dashes alone are no part.
void split_outside_quotes(std::string_view text, std::string_view signs, Texts& parts) {
  parts.clear();
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && (text[at] == '"' || text[at] == '\'') &&
        (at == start || text[at - 1] == ' ') && text.find(text[at], at + 1) < text.size())
      at = text.find(text[at], at + 1);
    if (at < text.size() && std::ranges::find(signs, text[at]) == signs.end()) continue;
    const std::string_view part = trimmed(text.substr(start, at - start), " ");
    if (!trimmed(part, "-/").empty()) parts.push_back(part);
    start = at + 1;
  }
}

}  // namespace

bool is_any_of(std::string_view word, std::string_view names) {
  const auto same = [](char c, char lower) { return c == lower || (c >= 'A' && c + 32 == lower); };
  for (std::size_t end = 0; !names.empty(); names.remove_prefix(std::min(end + 1, names.size()))) {
    end = std::min(names.find(' '), names.size());
    if (std::ranges::equal(word, names.substr(0, end), same)) return true;
  }
  return false;
}

bool is_number(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) { return c >= '0' && c <= '9'; });
}

bool is_hex_color(std::string_view word) {
  return (word.size() == 4 || word.size() == 7 || word.size() == 9) && word.starts_with('#') &&
         word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

Noun noun_of(std::string_view word) {
  if (word.size() < 3 || word[1] < 'A') return Noun::none;
  word = word.substr(0, word.find_last_not_of("0123456789 _-#") + 1);
  if (is_any_of(word, "cube block dice die piece prism slice")) return Noun::piece;
  if (is_any_of(word, "puzzle set case test instance problem game example")) return Noun::puzzle;
  return is_any_of(word, "face side pair") ? Noun::face : Noun::none;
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

bool announces_puzzle(std::string_view line) {
  const Texts words = words_of(line);
  const bool brief = words.size() <= 3 || line.find(':') < line.size();
  return brief && words.size() > 1 && noun_of(words[0]) == Noun::puzzle && ordinal(words[1]);
}

std::string_view without_comment(std::string_view line, std::size_t number) {
  line = trimmed(line.substr(0, line.starts_with("//") ? 0 : line.find(" //")), " ");
  for (std::size_t at = line.find('#'); at < line.size(); at = line.find('#', at + 1)) {
    const std::string_view word = line.substr(at, line.find_first_of(" \t,;|/-)]\"'", at) - at);
    const bool numbers = noun_of(line.substr(0, at)) == Noun::piece && word.size() > 1;
    // `#add` and `#123` are more often a remark, unless other colors are spelled so.
    if (numbers || (is_hex_color(word) && (word.size() > 4 || line.rfind('#') > line.find('#'))))
      continue;
    if (at == 0 && is_hex_color(word) && parts_of(line).size() > 2)
      throw Misfit{number, "this may be a row or a comment; drop the '#', or add a blank"};
    return trimmed(line.substr(0, at), " ");
  }
  return line;
}

std::string_view take_label(std::string_view& line) {
  const std::string_view rest = trimmed(line, " \t");
  const auto take = [&](std::size_t length) {
    line = trimmed(rest.substr(length), " \t");
    return trimmed(rest.substr(0, length), " (.):=-");
  };
  const auto ends_word = [&](std::size_t at) { return at >= rest.size() || rest[at] <= ' '; };
  const std::size_t mark = std::min(rest.find(':'), rest.find('='));
  if (mark < rest.size() && mark > 0) {
    const std::string_view name = rest.substr(0, mark);
    const bool only = rest.find_first_of(":=", mark + 1) > rest.size();
    if (noun_of(name) == Noun::piece ||
        (ends_word(mark + 1) && (only ? words_of(name).size() <= 3 : is_number(name))))
      return take(mark + 1);
  }
  const std::size_t start = std::min(rest.find_first_of(digits), rest.size());
  const std::size_t end = std::min(rest.find_first_not_of(digits, start), rest.size());
  if (start == end) return "";
  const bool closed = end < rest.size() && (rest[end] == '.' || rest[end] == ')');
  const std::string_view before = rest.substr(0, start);
  if (noun_of(before) != Noun::none) return take(end + (closed ? 1 : 0));
  return closed && ends_word(end + 1) && (start == 0 || before == "(") ? take(end + 1) : "";
}

Texts words_of(std::string_view text) {
  Texts words;
  split(text, " \t,;|()[]{}-/:=\"'`#*+", words);
  return words;
}

Texts parts_of(std::string_view text) {
  Texts parts{text};
  for (const std::string_view signs : separators) {
    if (parts.size() == 1) split_outside_quotes(parts[0], signs, parts);
  }
  for (std::string_view& part : parts) {
    if (part.starts_with("and ")) part.remove_prefix(4);
    if (part.size() > 2 && part.front() == part.back() && (part[0] == '"' || part[0] == '\''))
      part = part.substr(1, part.size() - 2);
  }
  return parts;
}

bool spell(std::string_view text, std::size_t count, Texts& names, Style& style) {
  Texts parts = parts_of(text);
  if (parts.size() == 1) parts = parts_of(parts[0]);  // It may have been in quotes.
  if (parts.size() == 1) {
    // `Monday` is a word, and `12` is a number sooner than a pair.
    const std::string_view word = parts[0];
    const bool capitalized = lowercase(word) != word && lowercase(word.substr(1)) == word.substr(1);
    if (count == 2 ? is_number(word) || word != text : capitalized || word == "prisms")
      return false;
    parts = graphemes(word);
    style.lettered = true;
  } else if (count == 6 && parts.size() == 3) {
    style.paired = true;
    return std::ranges::all_of(parts, [&](auto pair) { return spell(pair, 2, names, style); });
  }
  // These are keys, as in `U:R`, or the name of a call.
  const auto is_name = [](std::string_view part) {
    return part.find(':') > part.size() && part.find('=') > part.size() &&
           noun_of(part) != Noun::piece;
  };
  names.insert(names.end(), parts.begin(), parts.end());
  return parts.size() == count && std::ranges::all_of(parts, is_name);
}

}  // namespace insanity::reading

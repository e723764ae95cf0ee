#include "io/read/tokens.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "insanity/puzzle.hpp"
#include "io/read/margins.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

constexpr std::size_t max_tokens = 14 * max_cubes;
/// For a line that is not a list in brackets.
constexpr std::size_t max_line_words = 1'000'000;

constexpr std::string_view cell_separators = ",;\t|";

bool among(char c, std::string_view characters) {
  return std::ranges::find(characters, c) != characters.end();
}

/// What word processors and web pages put for plain characters; nothing for any other.
std::optional<std::string_view> plain_form(char32_t code) {
  const auto in = [&](std::u32string_view codes) {
    return codes.find(code) != std::u32string_view::npos;
  };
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

std::string_view trimmed(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// Cuts one line into tokens.
class Scanner {
 public:
  Scanner(std::string_view label, std::string_view text, Row& row, Splitting splitting)
      : text_(text),
        row_(row),
        splitting_(splitting),
        celled_(text.find_first_of(cell_separators) != std::string_view::npos),
        column_(celled_ ? std::ranges::count(label, '|') : 0) {}

  /// `unescape` gives the text between double quotes that have a backslash.
  template <typename Unescape>
  void run(const Unescape& unescape) {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == '"' || c == '\'') {
        const std::string_view inside = quoted(c);
        const std::string_view name = c == '"' && among('\\', inside) ? unescape(inside) : inside;
        // Quotes may hold a name, or a whole cube.
        if (splitting_ == Splitting::fields || splitting_ == Splitting::words) {
          add(trimmed(name, " "));
        } else {
          std::vector<std::string_view> words;
          split(name, " ,;/|-", words);
          for (const std::string_view word : words) add(word);
        }
        advance(std::min(inside.size() + 2, text_.size() - at_));
      } else if (ends_word(c) || c == ' ') {
        punctuate(c);
        advance(1);
      } else {
        const auto* end = std::find_if(text_.begin() + at_, text_.end(),
                                       [&](char next) { return ends_word(next); });
        const std::string_view word(text_.begin() + at_, end);
        add(word.substr(0, word.find_last_not_of(" .") + 1));
        advance(word.size());
      }
    }
    row_.cells = celled_ ? column_ + 1 : 0;
  }

 private:
  [[nodiscard]] bool ends_word(char c) const {
    if (c == ' ') return splitting_ != Splitting::fields;
    if (c == '-' || c == '+' || c == '&') return splitting_ >= Splitting::hyphens;
    const bool common = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z');
    return !common && among(c, "\t,;|/\\:=()[]{}<>\"`*");
  }

  [[nodiscard]] std::string_view quoted(char mark) const {
    std::size_t end = at_ + 1;
    while (end < text_.size() && text_[end] != mark) end += text_[end] == '\\' ? 2 : 1;
    if (end >= text_.size())
      throw Misfit{row_.line, "a quote is not closed; is the file cut short?"};
    return text_.substr(at_ + 1, end - at_ - 1);
  }

  void advance(std::size_t bytes) {
    for (const char c : text_.substr(at_, bytes)) {
      if (celled_ ? bytes == 1 && among(c, cell_separators) : (c & 0xc0) != 0x80) ++column_;
    }
    at_ += bytes;
  }

  void punctuate(char c) {
    if (among(c, "([{")) push({}, '(');
    if (among(c, ")]}")) push({}, ')');
    if (among(c, ":=") && !row_.tokens.empty() && row_.tokens.back().kind == ' ')
      row_.tokens.back().kind = ':';
  }

  void push(std::string_view text, char kind, std::size_t offset = 0) {
    bracketed_ = bracketed_ || kind == '(';
    if (row_.tokens.size() >= (bracketed_ ? max_tokens : max_line_words)) {
      throw Misfit{.line = row_.line,
                   .cause = "this line is too long; write a cube a line",
                   .decisive = true};
    }
    row_.tokens.push_back(
        {.text = text,
         .line = static_cast<std::uint32_t>(row_.line),
         .column = static_cast<std::uint16_t>(std::min<std::size_t>(column_ + offset, UINT16_MAX)),
         .kind = kind});
  }

  void add(std::string_view word) {
    if (trimmed(word, "-+_.~ ").empty()) return;
    if (word == "and" && splitting_ != Splitting::letters) return;
    if (word.size() > max_line_words) {
      throw Misfit{.line = row_.line,
                   .cause = "this line has a word far longer than 256 bytes",
                   .decisive = true};
    }
    if (is_hex_color(word)) word.remove_prefix(1);
    // A key is no string of letters.
    const std::size_t after = text_.find_first_not_of(
        " \"'", std::min(at_ + word.size() + (among(text_[at_], "\"'") ? 1 : 0), text_.size()));
    if (splitting_ != Splitting::letters ||
        (after < text_.size() && among(text_[after], ":=") && word.size() != 2)) {
      push(word, ' ');
      return;
    }
    std::size_t letters = 0;
    for (; !word.empty(); ++letters) {
      const std::size_t length = std::max<std::size_t>(first_character(word).length, 1);
      push(word.substr(0, length), ' ', letters);
      word.remove_prefix(length);
    }
    // The first word may be the row's number.
    ++row_.words;
    if (row_.words > 1 && letters != letters_ && (row_.words > 2 || letters_ > 1))
      row_.uneven = true;
    letters_ = letters;
  }

  std::string_view text_;
  Row& row_;
  Splitting splitting_;
  bool celled_;
  std::size_t column_;
  bool bracketed_ = false;
  std::size_t at_ = 0;
  std::size_t letters_ = 0;
};

}  // namespace

Sheet::Sheet(std::string text) : text_(made_plain(std::exchange(text, {}))) {
  Lines lines(text_);
  bool gap = true;
  std::uint16_t pieces = 0;
  while (const auto whole = lines.next()) {
    if (const std::size_t headed = pieces_in_heading(*whole); headed > 0) {
      pieces = static_cast<std::uint16_t>(headed);
      continue;
    }
    const PartLabel part = part_label(*whole);
    const std::size_t label = part.faces > 0 ? part.length : label_length(*whole);
    const std::string_view line = without_comment(whole->substr(label), lines.number());
    if (std::ranges::any_of(line,
                            [](char c) { return c != '\t' && (c == 0x7f || (c & 0xe0) == 0); })) {
      throw Misfit{lines.number(), "this line has a control code, and so is not text"};
    }
    gap = gap || label > 0 || trimmed(*whole, " \t,;").empty();
    if (trimmed(line, " \t,;").empty()) continue;
    if (lines_.size() == max_tokens)
      throw Misfit{lines.number(), "there are more lines than any puzzle has"};
    lines_.push_back({line, static_cast<std::uint32_t>(lines.number()), whole->substr(0, label),
                      std::exchange(gap, false), std::exchange(pieces, 0), part.faces});
  }
}

std::string_view Sheet::unescaped(std::string_view quoted, std::size_t line) {
  const auto json = nlohmann::json::parse('"' + std::string(quoted) + '"', nullptr, false);
  if (!json.is_string()) throw Misfit{line, quote(quoted) + " has a bad escape"};
  return unescaped_.emplace_back(json.get<std::string>());
}

std::vector<Row> Sheet::rows(Splitting splitting) {
  std::vector<Row> rows;
  std::size_t tokens = 0;
  std::uint16_t pieces = 0;
  for (const Line& line : lines_) {
    Row row{.line = line.number,
            .labeled = !line.label.empty(),
            .starts_block = line.starts_block,
            .faces_each = line.faces_each};
    Scanner(line.label, line.text, row, splitting).run([&](std::string_view quoted) {
      return unescaped(quoted, line.number);
    });
    tokens += row.tokens.size();
    if (tokens > max_tokens) throw Misfit{row.line, "there are more words than any puzzle has"};
    pieces = std::max(pieces, line.pieces);
    if (row.tokens.empty()) continue;
    row.pieces = std::exchange(pieces, 0);
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace insanity::layouts

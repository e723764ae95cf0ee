#include <algorithm>

#include "io/read/readers.hpp"
#include "io/read/rows.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

constexpr std::string_view signs = " \t,;|/\\:=()[]{}<>\"`*#";
constexpr std::string_view cell_separators = ",;\t|";

bool among(char c, std::string_view characters) {
  return std::ranges::find(characters, c) != characters.end();
}

/// The line up to a `#` or `//` that starts a comment, as that of `#ff0000` or `Cube #3` does not.
std::string_view without_comment(std::string_view line, std::size_t number) {
  if (const std::size_t slashes = line.find("//");
      slashes == 0 || (slashes < line.size() && line[slashes - 1] == ' '))
    line = line.substr(0, slashes);
  if (line.find('#') == std::string_view::npos) return line;
  std::vector<std::string_view> words;
  split(line, " \t,;|/:=()[]{}\"'-*", words);
  const auto hex_colors = std::ranges::count_if(words, is_hex_color);
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (word.find('#') == std::string_view::npos ||
        (is_hex_color(word) && (hex_colors > 1 || word.size() > 4)))
      continue;
    const std::string_view before = word[0] == '#' && index > 0 ? words[index - 1] : word;
    const bool numbers = is_number(trimmed(word.substr(word.find('#') + 1), "."));
    const bool leads = index == 0 && word[0] == '#' && word.size() > 1;
    if (numbers && ((index < 2 && noun_of(before) != Noun::none) || (leads && words.size() == 7)))
      continue;
    // A spreadsheet's `#N/A` starts a row of cells.
    const auto cells = std::ranges::count_if(line, [](char c) { return among(c, ",;\t"); });
    const bool lists_faces = lowercase(line).find("left") != std::string::npos;
    if (leads && !lists_faces && (cells >= 5 || (is_hex_color(word) && words.size() == 6)))
      throw Misfit{
          number,
          "this may be a cube or a comment; drop the '#' for a cube, or put a blank after it", 0,
          true};
    return {line.begin(), word.begin() + word.find('#')};
  }
  return line;
}

/// The length of the quoted text that starts `rest`, with its quotes.
std::size_t quoted_length(std::string_view rest, std::size_t line) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
  if (end >= rest.size()) throw Misfit{line, "a quote is not closed; is the file cut short?"};
  return end + 1;
}

Word word_of(std::string_view token, std::string_view rest, std::size_t line,
             std::deque<std::string>& storage) {
  Word word{.text = token.substr(0, token.find_last_not_of('.') + 1),
            .quoted = among(token[0], "\"'")};
  if (word.quoted) word.text = trimmed(token.substr(1, token.size() - 2), " ");
  if (token[0] == '"' && among('\\', token)) {
    const auto list = parse_json("[" + std::string(token) + "]");
    if (!list) throw Misfit{line, quote(token) + " has a bad escape"};
    word.text = storage.emplace_back(list->text_of(1));
  }
  const std::size_t next = rest.find_first_not_of(" *#");
  if (next < rest.size() && among(rest[next], signs) && rest[next] != '"') word.mark = ',';
  if (next == 0 && among(rest[0], "([)")) word.mark = rest[0] == ')' ? ')' : '(';
  if (token.ends_with('.')) word.mark = '.';
  if (next < rest.size() && among(rest[next], ":=")) word.mark = ':';
  return word;
}

void scan_line(std::string_view rest, Row& row, std::deque<std::string>& storage) {
  constexpr std::size_t most_words = 1'000'000;  // For a line without brackets.
  const bool celled = rest.find_first_of(cell_separators) < rest.size();
  const std::size_t limit = rest.find_first_of("([{") < rest.size() ? 14 * max_cubes : most_words;
  for (std::size_t column = 0; !rest.empty();) {
    std::size_t length = among(rest[0], "\"'") ? quoted_length(rest, row.line)
                                               : std::min(rest.find_first_of(signs), rest.size());
    if (length > most_words || row.words.size() == limit)
      throw Misfit{row.line, "this line, or a word in it, is too long; write a cube a line", 0,
                   true};
    const std::string_view token = rest.substr(0, std::max<std::size_t>(length, 1));
    rest.remove_prefix(token.size());
    Word word = length > 0 ? word_of(token, rest, row.line, storage) : Word();
    if (length == 0 && among(token[0], "([{)]}")) word.text = among(token[0], "([{") ? "(" : ")";
    word.column = static_cast<std::uint16_t>(std::min<std::size_t>(column, UINT16_MAX));
    if (!trimmed(word.text, "-+_.~ ").empty() && word.text != "and") row.words.push_back(word);
    if (celled) column += length == 0 && among(token[0], cell_separators) ? 1 : 0;
    if (!celled) column += is_ascii(token) ? token.size() : graphemes(token).size();
  }
}

}  // namespace

std::vector<std::string_view> Row::texts() const {
  std::vector<std::string_view> all(words.size());
  std::ranges::transform(words, all.begin(), &Word::text);
  return all;
}

std::vector<Row> scan(std::string_view text, std::deque<std::string>& storage) {
  std::vector<Row> rows;
  Row row;
  std::vector<std::string_view> comment;
  for (Lines lines(text); const auto whole = lines.next();) {
    row.line = lines.number();
    const std::string_view line = without_comment(*whole, row.line);
    if (std::ranges::any_of(line,
                            [](char c) { return c != '\t' && (c == 0x7f || (c & 0xe0) == 0); }))
      throw Misfit{row.line, "this line has a control code, and so is not text", 0, true};
    if (rows.size() == 6 * max_cubes)
      throw Misfit{row.line, "there are more lines than any puzzle has", 0, true};
    scan_line(line, row, storage);
    if (!row.words.empty()) {
      rows.push_back(std::exchange(row, {}));
      continue;
    }
    split(*whole, " \t,;#/:", comment);
    row.after_gap = row.after_gap || comment.empty() || trimmed(*whole, " -=*").empty();
    row.starts_puzzle =
        row.starts_puzzle ||
        (comment.size() > 1 && noun_of(comment[0]) == Noun::puzzle && ordinal(comment[1]));
  }
  return rows;
}

Row resplit(const Row& row, Splitting splitting, std::size_t faces) {
  Row result = row;
  if (splitting == Splitting::words || row.header) return result;
  result.words.clear();
  std::vector<std::string_view> parts;
  std::size_t length = 0;
  for (const Word& word : row.words) {
    if (splitting == Splitting::fields) {
      Word* last = result.words.empty() ? nullptr : &result.words.back();
      const bool joins = last != nullptr && last->mark == ' ' && !last->quoted && !word.quoted &&
                         last->text.end() < word.text.begin();
      if (joins) *last = {{last->text.begin(), word.text.end()}, last->column, word.mark};
      if (!joins) result.words.push_back(word);
      continue;
    }
    split(word.text, word.quoted ? " ,;/|-" : "-+&", parts);
    // No string of letters: a word of a row that is a piece already, a key, or the row's number.
    const bool whole = splitting == Splitting::hyphens || is_hex_name(word.text) ||
                       (row.words.size() == faces && word.text.size() != faces) ||
                       (word.mark == ':' && word.text.size() != 2) ||
                       (&word == row.words.data() && row.words.size() > 1 && is_number(word.text) &&
                        (word.text.size() == 1 || !is_number(row.words[1].text)));
    for (const std::string_view part : parts) {
      const auto letters = whole ? std::vector{part} : graphemes(part);
      if (!whole)
        result.uneven = result.uneven || (length > 0 && length != letters.size() &&
                                          (length > 1 || result.words.size() > 1));
      if (!whole) length = letters.size();
      for (std::uint16_t column = word.column; const std::string_view letter : letters)
        result.words.push_back({letter, column++, word.mark});
    }
  }
  return result;
}

}  // namespace insanity::reading

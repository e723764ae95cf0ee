#include <algorithm>
#include <set>

#include "io/face_order.hpp"
#include "io/read/header.hpp"
#include "io/read/rows.hpp"
#include "io/read/vocabulary.hpp"

namespace insanity::reading {
namespace {

/// How many words at the start make a label such as `Cube 3`, `cube3`, `Cube no. 3` or `Cube C`.
std::size_t noun_label(std::span<const Word> words, Noun noun) {
  if (words.empty() || noun_of(words[0].text) != noun) return 0;
  if (ordinal(words[0].text)) return 1;
  const std::size_t at = words.size() > 2 && is_any_of(words[1].text, {"no"}) ? 2 : 1;
  return words[0].mark == ' ' && at < words.size() &&
                 (is_number(words[at].text) || words[at].text.size() == 1)
             ? at + 1
             : 0;
}

/// How many pieces a heading such as `Cube 1, Cube 2, Cube 3` puts side by side; 0 for other rows.
std::size_t pieces_in_heading(std::span<const Word> words) {
  std::vector<std::string_view> labels;
  if (noun_label(words, Noun::piece) == 0) words = words.subspan(1);
  for (std::size_t length = 0; (length = noun_label(words, Noun::piece)) > 0;
       words = words.subspan(length))
    labels.push_back(words[length - 1].text);
  return words.empty() && labels.size() > 1 && count_up(labels) ? labels.size() : 0;
}

/// How many words at the start are the label of a piece.
std::size_t label_length(std::span<const Word> words) {
  const auto marked = [&](char mark) {
    return static_cast<std::size_t>(std::ranges::count(words, mark, &Word::mark));
  };
  if (const std::size_t length = noun_label(words, Noun::piece)) {
    // In `cube R G B ...`, the letter is a color.
    const Word& last = words[length - 1];
    if (last.text.size() > 1 || is_number(last.text) || last.mark == ':' || length == words.size())
      return length;
  }
  // `(1) (2) ...` may be colors, and `1:2 3:4 ...` pairs.
  const bool pairs =
      words.size() <= 6 &&
      (marked(':') > 1 || (words.size() == 2 && words[0].text.end() + 1 == words[1].text.begin()));
  if (is_number(words[0].text)) {
    const char mark = words[0].mark;
    if (mark == '.' || (mark == ':' && !pairs) ||
        (mark == ')' && words.size() > 1 && (marked(')') < words.size() || words.size() == 4)))
      return 1;
  }
  const auto key = std::ranges::find(words, ':', &Word::mark);
  const bool names = marked(':') == 1 && key - words.begin() <= 2 && key + 1 < words.end() &&
                     (words.size() > 2 || words[1].text.size() >= 6 ||
                      words[1].text.find('-') != std::string_view::npos ||
                      key->text.find_first_of("0123456789_") != std::string_view::npos) &&
                     !face_named(key->text);
  return names ? key - words.begin() + 1 : 0;
}

/// Turns `U:R F:B ...` and `red (top), blue (front), ...` into `top R front B ...`.
void put_faces_first(std::vector<Word>& words) {
  if (words.size() != 12) return;
  std::set<std::uint8_t> initials;
  std::set<std::uint8_t> trailing;
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const auto initial = face_of_initial(words[at].text);
    if (initial && words[at].mark == ':') initials.insert(*initial);
    if (const auto face = face_named(words[at + 1].text)) trailing.insert(*face);
  }
  for (std::size_t at = 0; at < words.size(); at += 2) {
    if (trailing.size() == 6) std::swap(words[at], words[at + 1]);
    if (initials.size() == 6)
      words[at].text = face_name(face_of_initial(words[at].text).value_or(0));
  }
}

/// A row's words as headings of columns: `Top face` is `Top`, and `Face 1` is one word.
std::vector<std::string_view> headings(const Row& row) {
  std::vector<std::string_view> texts;
  for (auto word = row.words.begin(); word != row.words.end(); ++word) {
    const bool noun =
        word->text.size() > 3 && is_any_of(word->text, {"face", "side", "color", "colour"});
    if (noun && !word->quoted && word + 1 != row.words.end() && !word[1].quoted &&
        is_number(word[1].text)) {
      texts.emplace_back(word->text.begin(), word[1].text.end());
      ++word;
    } else if (!noun || row.words.size() == 1) {
      texts.push_back(word->text);
    }
  }
  return texts.empty() ? row.texts() : texts;
}

/// Whether the next row has a label that this one lacks, so that this one may head the columns.
bool is_above_label(const Row& row, const Row& next, std::size_t faces) {
  if (next.words.empty() || std::ranges::count(row.words, ':', &Word::mark) > 0) return false;
  // Without an empty corner, `0 1 2 3 4 5` may be row 0, short of a color.
  if (row.words[0].text == "0" && row.words[0].column == 0 && next.words[0].text == "1")
    return false;
  const std::size_t label = std::max<std::size_t>(label_length(next.words), 1);
  return next.words.size() == label + faces && row.label.empty();
}

void take_label(Row& row) {
  // As in Prolog's `cube(1, ...)`.
  if (row.words.size() > 1 && row.words[0].mark == '(' &&
      noun_of(row.words[0].text) == Noun::piece && !ordinal(row.words[0].text))
    row.words.erase(row.words.begin());
  std::size_t length = 0;
  for (const Noun part : {Noun::face, Noun::pair}) {
    const std::size_t own = noun_label(row.words, part);
    if (own == 0 || own == row.words.size() || !ordinal(row.words[own - 1].text) ||
        noun_of(row.words[own].text) == part)
      continue;
    length = own;
    row.faces_each = part == Noun::pair ? 2 : 1;
  }
  if (length == 0) length = label_length(row.words);
  if (length > 0 && row.faces_each == 0) row.label = row.words[length - 1].text;
  row.labeled = length > 0;
  row.words.erase(row.words.begin(), row.words.begin() + static_cast<std::ptrdiff_t>(length));
  put_faces_first(row.words);
}

}  // namespace

void take_labels(std::vector<Row>& rows, std::string_view text, Shape shape) {
  for (Row& row : rows)
    std::erase_if(row.words, [](const Word& word) { return word.is("(") || word.is(")"); });
  // One such row lists the colors that the others use, and several are pieces.
  const auto lists_colors = [](const Row& row) {
    return !row.words.empty() && row.words[0].mark == ':' &&
           noun_of(row.words[0].text) == Noun::palette;
  };
  if (rows.size() > 1 && std::ranges::count_if(rows, lists_colors) == 1)
    std::erase_if(rows, lists_colors);

  HeaderFinder finder(text);
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    if (row->words.empty()) continue;
    Row none;
    Row& next = row + 1 == rows.end() ? none : row[1];
    const bool above_label =
        (row == rows.begin() || row->after_gap) && is_above_label(*row, next, shape.face_count());
    if (auto header = finder.find(headings(*row), row->line, shape, above_label)) {
      shape = header->shape.value_or(shape);
      row->header = std::make_shared<const Header>(std::move(*header));
      continue;
    }
    const std::size_t pieces = pieces_in_heading(row->words);
    const bool titles = noun_label(row->words, Noun::puzzle) == row->words.size();
    if (pieces > 0 || titles) row->words.clear();
    if (!row->words.empty()) take_label(*row);
    if (!row->words.empty()) continue;
    next.pieces = static_cast<std::uint16_t>(std::max<std::size_t>(pieces, row->pieces));
    next.starts_puzzle = next.starts_puzzle || titles || row->starts_puzzle;
    next.after_gap = next.after_gap || row->after_gap;
    next.label = row->label;
  }
  std::erase_if(rows, [](const Row& row) { return row.words.empty(); });
}

}  // namespace insanity::reading

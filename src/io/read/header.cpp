#include "io/read/header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "insanity/error.hpp"
#include "io/read/arrangements.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

using Words = std::vector<std::string_view>;

Words words_of(const Row& row) {
  Words words;
  for (const Token& token : row.tokens) {
    const std::string lower = lowercase(token.text);
    if (lower != "face" && lower != "color" && lower != "colour") words.push_back(token.text);
  }
  return words;
}

/// Three faces in a row are a header, perhaps with a slip in it, and must not pass for a cube.
bool names_faces(const Row& row) {
  const auto is_face = [](std::string_view word) { return face_named(word).has_value(); };
  if (std::ranges::count_if(row.tokens, is_face, &Token::text) < 3) return false;
  const Words words = words_of(row);
  return std::ranges::adjacent_find(
             words, [&](auto a, auto b) { return is_face(a) && is_face(b); }) != words.end();
}

/// U D F B L R, as cubers write them, unless other rows use those letters as colors.
std::optional<Words> spelled_out(const std::vector<Row>& rows) {
  const auto& tokens = rows.front().tokens;
  if (tokens.size() != 6 && tokens.size() != 7) return std::nullopt;
  std::vector<std::uint8_t> faces;
  for (const Token& token : std::span(tokens).last(6)) {
    if (const auto face = face_of_initial(token.text)) faces.push_back(*face);
  }
  if (rows.size() < 2 || !std::ranges::is_permutation(faces, pairs_order)) return std::nullopt;
  for (const Row& row : std::span(rows).subspan(1)) {
    for (const Token& token : row.tokens) {
      if (token.text.size() == 1 && lowercase(token.text).find_first_of("flu") == 0)
        return std::nullopt;
    }
  }
  Words words(tokens.size() - 6, "cube");
  for (const std::uint8_t face : faces) words.push_back(face_name(face));
  return words;
}

/// `Face 1, Face 2, ...` heads the columns, but tells no order.
bool numbers_columns(const Row& row) {
  Words numbers;
  std::size_t nouns = 0;
  for (const Token& token : row.tokens) {
    const std::string lower = lowercase(token.text);
    nouns += lower.starts_with("face") || lower.starts_with("side") ? 1 : 0;
    if (lower.find_first_of("0123456789") != std::string::npos) numbers.push_back(token.text);
  }
  return nouns >= 3 && numbers.size() == nouns && count_up(numbers);
}

bool names_piece_column(std::string_view word) {
  constexpr std::array<std::string_view, 8> words{"cube", "block", "die",  "piece",
                                                  "id",   "index", "name", "no"};
  return std::ranges::find(words, lowercase(word)) != words.end();
}

/// `0 1 2 3 4 5` and `Cube A B C D E F` head columns, if the next row has a label that this one
/// lacks.
bool counts_columns(const Row& row, const Row& next) {
  if (row.labeled || row.listed || row.tokens.size() < 6 || row.tokens.size() > 7) return false;
  Words words;
  for (const Token& token : std::span(row.tokens).last(6)) words.push_back(token.text);
  if (!count_up(words) || next.tokens.size() != (next.labeled ? 6 : 7)) return false;
  if (row.tokens.size() == 7) return names_piece_column(row.tokens.front().text);
  // Without an empty corner, `0 1 2 3 4 5` may be row 0, short of a color.
  return row.cells == 7 || words.front() != "0" || next.tokens.front().text != "1";
}

/// As in `face order front back ...`, where the word heads no column.
bool introduces(std::string_view word) {
  constexpr std::array<std::string_view, 7> words{"order", "faces", "columns", "format",
                                                  "is",    "are",   "as"};
  return std::ranges::find(words, lowercase(word)) != words.end();
}

Header read_faces(const Words& words, std::size_t line, const std::string& source) {
  const std::size_t extra = words.size() - std::min<std::size_t>(words.size(), 6);
  const bool leads = std::ranges::any_of(std::span(words).first(extra),
                                         [](auto word) { return face_named(word).has_value(); });
  return {.order = order_of_names(std::span(words).subspan(leads ? 0 : extra),
                                  fmt::format("{}:{}: in the header", source, line)),
          .shape = Shape::cube(),
          .line = line,
          .named_column = extra > 0 && !introduces(words[extra - 1])};
}

std::optional<Header> table_header(const Row& row, const std::string& source) {
  Words faces;
  std::set<std::size_t> columns;
  for (const Token& token : row.tokens) {
    if (!face_named(token.text)) continue;
    faces.push_back(token.text);
    columns.insert(token.column);
  }
  const auto in_other_cell = [&](const Token& token) { return !columns.contains(token.column); };
  if (row.cells == 0 || columns.size() != 6 || std::ranges::none_of(row.tokens, in_other_cell))
    return std::nullopt;
  Header header = read_faces(faces, row.line, source);
  header.named_column = in_other_cell(row.tokens.front());
  header.cells = row.cells;
  header.face_columns.assign(columns.begin(), columns.end());
  return header;
}

std::optional<Header> header_in(const Row& row, const std::string& source) {
  if (names_faces(row)) {
    const auto table = table_header(row, source);
    return table ? table : read_faces(words_of(row), row.line, source);
  }
  if (row.tokens.front().kind != ':' || lowercase(row.tokens.front().text) != "prism")
    return std::nullopt;
  const std::string name = fmt::format("{}", fmt::join(words_of(row), " "));
  return Header{.shape = parse_shape(name, fmt::format("{}:{}", source, row.line)),
                .line = row.line};
}

}  // namespace

Header take_header(std::vector<Row>& rows, const std::string& source) {
  Header header;
  if (rows.empty()) return header;
  if (const auto words = spelled_out(rows)) header = read_faces(*words, rows.front().line, source);
  if (header.line != 0) rows.erase(rows.begin());
  if (rows.size() > 1 && counts_columns(rows[0], rows[1])) rows.erase(rows.begin());
  std::erase_if(rows, [&](const Row& row) {
    const auto found = header_in(row, source);
    if (!found) return row.line <= 8 && numbers_columns(row);
    if (header.line == 0) header = *found;
    if (found->order != header.order || found->shape != header.shape) {
      throw InputError(fmt::format("{}:{}: this header differs from the one on line {}", source,
                                   row.line, header.line));
    }
    return true;
  });
  return header;
}

void keep_face_columns(std::vector<Row>& rows, const Header& header) {
  for (Row& row : rows) {
    if (header.cells == 0 || row.cells != header.cells || row.line < header.line) continue;
    std::erase_if(row.tokens, [&](const Token& token) {
      return !std::ranges::binary_search(header.face_columns, token.column);
    });
    row.labeled = true;
    for (const std::size_t column : header.face_columns) {
      if (std::ranges::find(row.tokens, column, &Token::column) != row.tokens.end()) continue;
      throw Misfit{.line = row.line,
                   .cause = fmt::format("column {} has no color", column + 1),
                   .decisive = true};
    }
  }
}

}  // namespace insanity::layouts

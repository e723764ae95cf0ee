
#include "io/read/words.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

/// The header whose columns are the words to which `face_of` gives a position.
Header columns_by(Words words, std::optional<std::uint8_t> (*face_of)(std::string_view)) {
  Header header{.shape = Shape::cube()};
  for (std::size_t column = 0; column < words.size(); ++column) {
    if (const auto face = face_of(words[column])) {
      header.columns.push_back(column);
      header.order.push_back(*face);
    }
  }
  return header;
}

/// Columns such as `Face 1`, or `1` to `6` after a corner, tell no order.
std::optional<Header> numbered_columns(Words words, const Shape& shape) {
  const bool cornered = words.size() == shape.face_count() + 1 &&
                        (words[0].empty() || is_any_of(words[0], "cube block piece id name"));
  Header header;
  Texts labels;
  for (std::size_t column = 0; column < words.size(); ++column) {
    const std::string_view word = words[column];
    if (cornered ? column > 0
                 : noun_of(word) == Noun::face || is_any_of(word.substr(0, 5), "color colou")) {
      header.columns.push_back(column);
      labels.push_back(word);
    }
  }
  const bool fits = labels.size() == shape.face_count() && noun_of(labels[0]) != Noun::piece;
  return fits && count_up(labels) ? std::optional(header) : std::nullopt;
}

std::optional<Header> named_columns(Words words, std::size_t line, const Shape& shape) {
  Header header = columns_by(words, face_of_initial);
  if (shape.is_cube() && std::ranges::is_permutation(header.order, pairs_order)) return header;
  header = columns_by(words, face_named);
  if (header.order.size() < 3) return std::nullopt;
  constexpr std::array<std::uint8_t, 4> around{0, 2, 3, 1};  // Front, back, left and right.
  const bool sides = std::ranges::is_permutation(header.order, around);
  if (sides && shape.face_count() == 4) {
    for (std::uint8_t& face : header.order) face = around.at(face);
    header.shape = shape;
    return header;
  }
  for (const std::uint8_t face : pairs_order) {
    const auto count = std::ranges::count(header.order, face);
    if (count == 1) continue;
    const std::string fault = quote(face_name(face)) + (count == 0 ? " is missing" : " is twice");
    throw Misfit{line, "faces are named here, but " + fault, sides ? around.size() : 0};
  }
  return header;
}

}  // namespace

void refuse_meaningful(std::string_view key, std::size_t line) {
  const auto has = [&](std::string_view stem) { return lowercase(key).find(stem) < key.size(); };
  if (has("flip") || has("mirror") || has("reflect") || is_any_of(key, "copies quantity qty shape"))
    throw Misfit{line, unread_key(key)};
}

std::optional<Header> header_of_words(Words words, std::size_t line, const Shape& shape) {
  std::optional<Header> header = named_columns(words, line, shape);
  if (!header) header = numbered_columns(words, shape);
  if (!header) return header;
  header->line = line;
  header->width = words.size();
  if (header->columns.front() > 0) header->label_column = 0;
  for (std::size_t column = words.size(); column-- > 0;) {
    const std::string_view word = words[column];
    refuse_meaningful(word, line);
    const Noun noun = noun_of(word.substr(0, word.find_first_of(" _")));
    if (noun == Noun::puzzle) header->puzzle_column = column;
    if (noun == Noun::piece || is_any_of(word, "id # no")) header->label_column = column;
  }
  return header;
}

std::optional<Header> header_of_line(std::string_view text, std::size_t line, const Shape& shape) {
  const std::string plain = made_plain(text);
  text = trimmed(without_comment(plain, line), " \t,;\"");
  if (lowercase(text).starts_with("prism:") && words_of(text).size() < 5)
    return Header{.line = line, .shape = parse_shape(text, "the header"), .plain = true};
  const bool labeled = text.find(": ") < text.size() && !take_label(text).empty();
  std::vector<std::string> cells;
  for (const char delimiter : {'\t', ';', '|', ','}) {
    if (labeled || !split_record(plain, delimiter, cells) || cells.size() < 3 ||
        (cells[0].size() > 1 && without_comment(cells[0], line).empty()))
      continue;
    Texts words;
    for (const std::string& cell : cells) words.push_back(trimmed(cell, " *`':"));
    while (!words.empty() && words.back().empty()) words.pop_back();
    auto header = header_of_words(words, line, shape);
    if (!header) continue;
    // Empty headings count only where they keep a lost cell from passing unseen.
    if (header->columns.back() + 1 < words.size()) header->width = cells.size();
    header->noted = header->columns.back() + 2 == cells.size() &&
                    is_any_of(words.back(), "note notes comment comments remark remarks");
    header->delimiter = delimiter;
    return header;
  }
  const Texts words = parts_of(text);
  auto header = header_of_words(words, line, shape);
  if (header) header->plain = !labeled && std::ranges::equal(words, Shape::cube().position_names());
  return header;
}

std::size_t first_header(std::string_view text, const Shape& shape) {
  Lines lines(text);
  std::size_t titles = 0;
  for (auto line = lines.next(); line && titles <= most_titles; line = lines.next()) {
    try {
      if (header_of_line(*line, lines.number(), shape)) return lines.number();
      titles += line->empty() || line->starts_with('#') ? 0 : 1;
    } catch (const Misfit&) {
      ++titles;  // It is one if a header follows, and is refused later if none does.
    }
  }
  return 0;
}

}  // namespace insanity::reading


#include <map>

#include "io/read/collector.hpp"

// Reads the layouts in which a piece takes several lines. Each `take_` gives the collector the
// pieces that the rows start with, and tells how many rows those take: 0 if they start with none.
namespace insanity::reading {
namespace {

struct Row {
  std::size_t line;
  std::string_view text, label;
  Texts words;
  /// Whether an empty line, a line such as `Cube 3` or a comment such as `# Puzzle 2` is above it.
  bool after_gap;
  std::string_view title;
};
using Rows = std::span<const Row>;

std::vector<Row> rows_of(std::string_view text) {
  std::vector<Row> rows;
  Row row{};
  for (Lines lines(text); const auto line = lines.next();) {
    row.line = lines.number();
    std::string_view rest = row.text = without_comment(*line, row.line);
    row.label = take_label(rest);
    if (announces_puzzle(*line)) row.title = trimmed(*line, " \t#/:,;");
    if (announces_puzzle(*line) || trimmed(rest, " \t,;|-=+:*_`").empty()) {
      row.after_gap = row.after_gap || !row.text.empty() || line->find('#') > line->size();
      continue;
    }
    row.words = parts_of(rest);
    if (row.label.empty() && row.words.size() > 1 && face_named(row.words[0])) {
      row.label = row.words[0];
      row.words.erase(row.words.begin());
    }
    rows.push_back(std::exchange(row, {}));
  }
  return rows;
}

/// Where the faces of a net go, row by row, by the widths of its rows. Only these fold.
const Order* folding(const std::vector<std::size_t>& widths) {
  static const std::map<std::vector<std::size_t>, Order> nets{{{1, 4, 1}, {4, 2, 0, 3, 1, 5}},
                                                              {{3, 1, 1, 1}, {2, 0, 3, 5, 1, 4}},
                                                              {{1, 3, 1, 1}, {4, 2, 0, 3, 5, 1}},
                                                              {{1, 1, 3, 1}, {1, 4, 2, 0, 3, 5}},
                                                              {{1, 1, 1, 3}, {5, 1, 4, 2, 0, 3}}};
  return nets.contains(widths) ? &nets.at(widths) : nullptr;
}

std::size_t take_lines(Rows rows, bool net, Collector& collector) {
  const std::size_t faces = collector.shape().face_count();
  Texts names;
  Order order;
  Style style;
  for (const Row& row : rows) {
    if (names.size() >= faces || (!names.empty() && row.after_gap)) break;
    // A net of letters needs no blanks.
    const Texts letters = net && row.words.size() == 1 ? graphemes(row.words[0]) : Texts();
    const bool lettered =
        letters.size() > 2 && names.size() == 1 && graphemes(names[0]).size() == 1;
    const Texts& words = lettered ? letters : row.words;
    if (const auto face = face_named(row.label)) order.push_back(*face);
    names.insert(names.end(), words.begin(), words.end());
    style.line_widths.push_back(words.size());
  }
  const std::size_t width = style.line_widths[0];
  const bool even = width <= 2 && std::ranges::count(style.line_widths, width) * width == faces;
  if (names.size() != faces || (net ? folding(style.line_widths) == nullptr : !even)) return 0;
  collector.piece(names, rows[0].line, style, "", net ? *folding(style.line_widths) : order);
  return style.line_widths.size();
}

/// Each row has one face of all pieces. A heading over them is left out.
std::size_t take_columns(Rows rows, Collector& collector) {
  const std::size_t faces = collector.shape().face_count();
  const auto width = [&](std::size_t at) { return at < rows.size() ? rows[at].words.size() : 0; };
  const Texts heading = words_of(rows[0].text);
  const auto is_piece = [](auto word) { return noun_of(word) == Noun::piece; };
  if (std::ranges::count_if(heading, is_piece) > 1 ||
      (rows.size() > 1 && !rows[1].label.empty() && !face_named(rows[0].label) &&
       noun_of(rows[0].label) == Noun::none && heading.size() > 1 &&
       count_up(Words(heading).last(std::min(heading.size(), width(1))))))
    return 1;
  if (width(0) != width(1) && width(0) != width(2)) return 0;
  if (!collector.parted()) throw Misfit{rows[0].line, "more rows than faces; is a title missing?"};
  Order order;
  for (std::size_t at = 0; at < faces; ++at) {
    if (width(at) != width(0))
      throw Misfit{rows[std::min(at, rows.size() - 1)].line, "each face needs a whole row"};
    if (const auto face = face_named(rows[at].label)) order.push_back(*face);
  }
  for (std::size_t piece = 0; piece < width(0); ++piece) {
    Texts names;
    for (const Row& row : rows.first(faces)) names.push_back(row.words[piece]);
    collector.piece(names, rows[0].line, {}, "", order);
  }
  return faces;
}

}  // namespace

void read_layout(std::string_view text, FileLayout layout, Collector& collector) {
  const std::string plain = made_plain(text);
  const std::vector<Row> all = rows_of(plain);
  for (Rows rows = all; !rows.empty();) {
    const Row& row = rows[0];
    if (!row.title.empty()) collector.title(row.title);
    if (row.after_gap) collector.gap();
    const std::size_t taken = layout == FileLayout::columns
                                  ? take_columns(rows, collector)
                                  : take_lines(rows, layout == FileLayout::nets, collector);
    if (taken == 0) collector.aside(row.text, row.line);
    rows = rows.subspan(std::max<std::size_t>(taken, 1));
  }
}

}  // namespace insanity::reading

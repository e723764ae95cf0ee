#include "io/read/arrangements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "io/face_order.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

using Texts = std::vector<std::string_view>;

bool names_face(const Word& word) {
  return face_named(word.text).has_value();
}

bool is_keyed(const Row& row) {
  return !row.header &&
         std::ranges::any_of(std::span(row.words).first(std::min<std::size_t>(row.words.size(), 2)),
                             names_face);
}

/// A piece a row. If the rows are `numbered`, an unlabeled one starts with its number.
std::size_t take_row(const Row& row, Collector& collector, bool numbered) {
  const std::size_t faces = collector.shape().face_count();
  const Header& header = collector.header();
  Texts texts = row.texts();
  if (row.uneven) return 0;
  if (!header.columns.empty() && !row.labeled && texts.size() == header.width) {
    for (std::size_t face = 0; face < faces; ++face) texts[face] = texts[header.columns[face]];
    collector.piece(Words(texts).first(faces), row.line,
                    header.columns[0] > 0 ? row.words[0].text : "");
    return 1;
  }
  const bool named =
      !header.columns.empty() && header.columns[0] > 0 && header.columns.back() + 1 == header.width;
  const bool skips = !row.labeled && ((named && !header.order.empty()) || numbered);
  if (texts.size() != faces + (skips ? 1 : 0) || (!header.columns.empty() && !named)) return 0;
  if (skips && !named) collector.numbered_piece(texts, row.line);
  if (!skips || named)
    collector.piece(Words(texts).last(faces), row.line, skips ? texts[0] : row.label);
  return 1;
}

/// All pieces of a puzzle in one row.
std::size_t take_puzzle(Rows rows, Collector& collector) {
  const std::size_t faces = collector.shape().face_count();
  const Texts texts = rows[0].texts();
  const auto keys = static_cast<std::size_t>(std::ranges::count(rows[0].words, ':', &Word::mark));
  if (texts.size() <= faces || texts.size() % faces != 0 || rows[0].uneven ||
      (keys > 0 && 2 * keys < texts.size()))
    return 0;
  collector.end_puzzle();
  for (std::size_t first = 0; first < texts.size(); first += faces)
    collector.piece(Words(texts).subspan(first, faces), rows[0].line);
  return 1;
}

/// A pair or a single color a row. If a run of such rows has one too many, its first
/// or its last is a count or a title.
std::size_t take_run(Rows rows, Collector& collector, std::size_t width) {
  const std::size_t height = collector.shape().face_count() / width;
  std::size_t count = 0;
  while (count < rows.size() && rows[count].words.size() == width && !rows[count].header &&
         (count == 0 || !rows[count].starts_puzzle))
    ++count;
  const auto shares_a_word = [&](const Row& row) {
    return std::ranges::any_of(rows.first(count), [&](const Row& other) {
      return &other != &row && other.words[0].text == row.words[0].text;
    });
  };
  if (count % height == 1 && (shares_a_word(rows[count - 1]) || !shares_a_word(rows[0]))) return 0;
  if (count % height == 1) --count;
  for (std::size_t first = 0; first < count; first += height) {
    Texts texts;
    for (std::size_t at = first; at < first + height; ++at) {
      if (at == count)
        throw Misfit{rows[at - 1].line, "the last cube is not whole; is the file cut short?",
                     width == 1 ? 0 : collector.faces() / 2};
      if (at > first && rows[at].starts_block() && !rows[at].labeled && !rows[1].starts_block())
        throw Misfit{rows[at].line, "the cube before this line is not whole",
                     collector.faces() / 2};
      std::ranges::copy(rows[at].texts(), std::back_inserter(texts));
    }
    collector.piece(texts, rows[first].line, rows[first + 1].labeled ? "" : rows[first].label);
  }
  return count;
}

/// Each face's name is followed by its color, or by its colors on several cubes.
std::size_t take_keyed(Rows rows, Collector& collector) {
  if (!is_keyed(rows[0])) {
    const Texts texts = rows[0].texts();
    const bool heads = rows.size() > 1 && is_keyed(rows[1]) && rows[1].words.size() > 2 &&
                       texts.size() > (rows[0].labeled ? 0 : 1);
    return heads && (rows[0].labeled || count_up(texts) || count_up(Words(texts).subspan(1))) ? 1
                                                                                              : 0;
  }
  std::array<std::span<const Word>, 6> colors{};
  std::size_t named = 0;
  for (const Row& row : rows) {
    const auto misfit = [&](const std::string& cause) {
      return Misfit{row.line, cause, collector.faces() + named + 1};
    };
    if (!is_keyed(row)) throw misfit("the cube before this line lacks a face");
    for (auto key = std::ranges::find_if(row.words, names_face); key != row.words.end();) {
      const auto next = std::find_if(key + 1, row.words.end(), names_face);
      auto& own = colors[face_named(key->text).value_or(0)];
      if (!own.empty())
        throw misfit(
            fmt::format("the face {} comes again before its cube has all six", quote(key->text)));
      own = {key + 1, next};
      if (own.empty()) throw misfit(fmt::format("the face {} has no color", quote(key->text)));
      key = next;
      if (++named < colors.size()) continue;
      if (std::ranges::any_of(colors, [&](auto list) { return list.size() != own.size(); }))
        throw misfit("the six faces do not have equally many colors");
      for (std::size_t cube = 0; cube < colors[0].size(); ++cube) {
        Texts texts;
        for (const auto list : colors) texts.push_back(list[cube].text);
        collector.oriented_piece(texts, row.line, colors[0].size() == 1 ? rows[0].label : "");
      }
      colors = {};
      named = 0;
    }
    if (named == 0) return &row - rows.data() + 1;
  }
  throw Misfit{rows.back().line, "the last cube lacks a face", collector.faces() + named + 1};
}

/// The first rows, if they give each of the pieces its faces, and an equal share of each row.
Rows band_of(Rows rows, std::size_t pieces, std::size_t faces) {
  std::size_t words = 0;
  for (std::size_t height = 0; pieces > 0 && height < rows.size() && words < pieces * faces;) {
    if (rows[height].words.size() % pieces != 0 || rows[height].header || rows[height].uneven)
      break;
    words += rows[height++].words.size();
    if (words == pieces * faces) return rows.first(height);
  }
  return {};
}

std::span<const Word> share_of(const Row& row, std::size_t piece, std::size_t pieces) {
  const std::size_t width = row.words.size() / pieces;
  return std::span(row.words).subspan(piece * width, width);
}

bool is_rectangle(Rows band) {
  return std::ranges::all_of(
      band, [&](const Row& row) { return row.words.size() == band[0].words.size(); });
}

/// A column for each piece. Rows that are not `marked` by a heading or by labels need a count.
std::size_t take_columns(Rows rows, Collector& collector, bool marked) {
  const Row& first = rows[0];
  const std::size_t faces = collector.shape().face_count();
  if (marked ? first.pieces == 0 && first.faces_each == 0 : first.words.size() < 3) return 0;
  const std::size_t pieces = first.pieces > 0
                                 ? first.pieces
                                 : first.words.size() / std::max<std::size_t>(first.faces_each, 1);
  const Rows band = band_of(rows, pieces, faces);
  if (band.empty() || !is_rectangle(band) ||
      (first.faces_each > 0 && band.size() * first.faces_each != faces)) {
    throw Misfit{first.line,
                 fmt::format("the cubes seem to stand side by side, but the rows from here on do "
                             "not give {} {} colors each",
                             count_of(pieces, "cube"), faces),
                 marked ? 1U : 0U};
  }
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    Texts texts;
    for (const Row& row : band)
      std::ranges::transform(share_of(row, piece, pieces), std::back_inserter(texts), &Word::text);
    collector.piece(texts, first.line, pieces == 1 ? first.label : "");
  }
  return band.size();
}

using Cell = std::pair<std::ptrdiff_t, std::ptrdiff_t>;

/// Rolls a cube over the net. `faces` are the ones that face us, up and to the right, at `cell`.
void roll(std::map<Cell, std::string_view>& cells, Cell cell, std::array<unsigned, 3> faces,
          Texts& cube) {
  const auto here = cells.extract(cell);
  if (!here) return;
  const auto [near, up, right] = faces;
  cube[near] = here.mapped();
  roll(cells, {cell.first - 1, cell.second}, {up, near ^ 1, right}, cube);
  roll(cells, {cell.first + 1, cell.second}, {up ^ 1, near, right}, cube);
  roll(cells, {cell.first, cell.second + 1}, {right, up, near ^ 1}, cube);
  roll(cells, {cell.first, cell.second - 1}, {right ^ 1, up, near}, cube);
}

/// Cubes drawn unfolded, as seen from outside, also side by side. The longest row sets the
/// columns, and its second cell is the front.
std::size_t take_nets(Rows rows, Collector& collector) {
  std::size_t pieces = 1;
  Rows band = band_of(rows, pieces, 6);
  if (band.size() < 3) band = band_of(rows, pieces = rows[0].words.size(), 6);
  if (band.size() < 3 || std::ranges::any_of(band.subspan(1), &Row::starts_block)) return 0;
  const auto longest =
      std::ranges::max_element(band, {}, [](const Row& row) { return row.words.size(); });
  if (longest->words.size() < 3 * pieces) return 0;
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    const auto columns = share_of(*longest, piece, pieces);
    std::map<Cell, std::string_view> cells;
    for (auto row = band.begin(); row != band.end(); ++row) {
      for (const Word& word : share_of(*row, piece, pieces)) {
        const auto nearest = std::ranges::min_element(
            columns, {}, [&](const Word& other) { return std::abs(other.column - word.column); });
        cells.emplace(Cell(row - longest, nearest - columns.begin()), word.text);
      }
    }
    Texts cube(6);
    roll(cells, {0, 1}, {0, 4, 3}, cube);
    if (std::ranges::find(cube, "") == cube.end()) {
      collector.oriented_piece(cube, band[0].line, pieces == 1 ? band[0].label : "");
      continue;
    }
    // The first row may be a title or a count, right above a net.
    if (piece == 0 && band_of(rows.subspan(1), 1, 6).size() >= 3 && rows.size() > band.size())
      return 0;
    throw Misfit{band[0].line, "these rows do not fold into a cube; line the net's columns up",
                 collector.faces() + 1};
  }
  return band.size();
}

}  // namespace

std::vector<Arrangement> arrangements_for(Rows rows, Splitting splitting, const Shape& shape) {
  const bool lettered = splitting == Splitting::letters;
  const auto rows_of = [&](std::size_t length) {
    return std::ranges::count_if(rows, [&](const Row& row) {
      return !row.labeled && !row.header && row.words.size() == length;
    });
  };
  const auto in_columns = [](bool marked) {
    return [marked](Rows rest, Collector& to) { return take_columns(rest, to, marked); };
  };
  const auto in_runs = [](std::size_t width) {
    return [width](Rows rest, Collector& to) { return take_run(rest, to, width); };
  };
  std::vector<Arrangement> all;
  if (std::ranges::any_of(rows,
                          [](const Row& row) { return row.pieces > 0 || row.faces_each > 0; })) {
    if (std::ranges::none_of(rows, is_keyed)) all.push_back({in_columns(true), false, !lettered});
  } else {
    const std::size_t faces = shape.face_count();
    const bool numbered = rows_of(faces + 1) > rows_of(faces);
    // Three numbers of two digits are more likely a prism than three pairs.
    const bool digits = lettered && std::ranges::any_of(rows, [&](const Row& row) {
                          return row.words.size() == faces &&
                                 std::ranges::all_of(row.texts(), is_number) &&
                                 row.words.back().column + 1U != row.words[0].column + faces;
                        });
    all.push_back({[numbered](Rows rest, Collector& to) { return take_row(rest[0], to, numbered); },
                   digits || (numbered && rows_of(faces + 1) == 1), !lettered});
    all.push_back({take_puzzle, true});
    if (!lettered) all.push_back({in_runs(1), true});
    if (shape.is_cube()) all.push_back({in_runs(2), lettered});
    if (!lettered && rows.size() == faces + 1 && rows[0].words.size() == 1)
      all.push_back({in_columns(false), true});
  }
  if (shape.is_cube()) all.insert(all.end(), {{take_keyed, false, !lettered}, {take_nets}});
  return all;
}

}  // namespace insanity::reading

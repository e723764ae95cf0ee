#include "io/read/arrangements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "insanity/puzzle.hpp"
#include "io/face_order.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

/// The rows from the first to the last that `fits`. The others go to the margins.
template <typename Fits>
Rows body_of(Rows rows, const Fits& fits, Arranged& arranged) {
  auto first = std::ranges::find_if(rows, fits);
  auto end = rows.end();
  while (end != first && !fits(end[-1])) --end;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    if (row < first || row >= end) arranged.margins.push_back(&*row);
  }
  return {first, end};
}

/// Moves a count line, or a short title, from the start of the body to the margins.
Rows whole_pieces(Rows body, std::size_t faces, Arranged& arranged) {
  std::size_t words = 0;
  for (const Row& row : body) words += row.tokens.size();
  if (words % faces == 0 || body.front().tokens.size() != words % faces) return body;
  arranged.margins.push_back(&body.front());
  return body.subspan(1);
}

[[noreturn]] void wrong_length(const Row& row, std::size_t faces, std::size_t progress,
                               std::size_t skipped = 0) {
  const std::size_t colors = row.tokens.size() - skipped;
  const bool could_be_prisms = faces == 6 && progress == 0 && colors >= 3 && colors <= 12;
  throw Misfit{
      row.line,
      fmt::format("{} has {} colors, but this row has {}{}", faces == 6 ? "a cube" : "a prism",
                  faces, colors,
                  could_be_prisms ? fmt::format("; for prisms, use --shape prism:{}", colors) : ""),
      progress};
}

bool is_face(const Token& token) {
  return face_named(token.text).has_value();
}

using Cell = std::pair<int, int>;

/// Rolls a cube over the net. `faces` are the ones that face us, up and to the right, at `cell`.
void fold(std::map<Cell, Token>& cells, Cell cell, std::array<unsigned, 3> faces,
          std::array<Token, 6>& cube) {
  const auto here = cells.extract(cell);
  if (!here) return;
  const auto [near, up, right] = faces;
  cube[near] = here.mapped();
  fold(cells, {cell.first - 1, cell.second}, {up, near ^ 1, right}, cube);
  fold(cells, {cell.first + 1, cell.second}, {up ^ 1, near, right}, cube);
  fold(cells, {cell.first, cell.second + 1}, {right, up, near ^ 1}, cube);
  fold(cells, {cell.first, cell.second - 1}, {right ^ 1, up, near}, cube);
}

/// The longest row sets the columns, and its second cell is the front.
void add_net(Rows net, Arranged& arranged) {
  const auto longest =
      std::ranges::max_element(net, {}, [](const Row& row) { return row.tokens.size(); });
  std::map<Cell, Token> cells;
  for (auto row = net.begin(); row != net.end(); ++row) {
    for (const Token& token : row->tokens) {
      const auto nearest = std::ranges::min_element(longest->tokens, {}, [&](const Token& other) {
        return std::abs(other.column - token.column);
      });
      cells.emplace(Cell(row - longest, nearest - longest->tokens.begin()), token);
    }
  }
  std::array<Token, 6> cube{};
  fold(cells, {0, 1}, {0, 4, 3}, cube);
  if (longest->tokens.size() < 3 ||
      std::ranges::any_of(cube, [](const Token& face) { return face.text.empty(); })) {
    throw Misfit{net.front().line, "these rows do not fold into a cube; line the net's columns up",
                 arranged.faces.size() + 1};
  }
  arranged.faces.insert(arranged.faces.end(), cube.begin(), cube.end());
}

}  // namespace

bool count_up(std::span<const std::string_view> words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view word =
        words[at].substr(std::min(words[at].find_first_of("0123456789"), words[at].size()));
    const bool lettered =
        at < 26 && lowercase(words[at]) == std::string(1, static_cast<char>('a' + at));
    if (!lettered && parse_number<std::size_t>(word) != at + (words.front().ends_with('0') ? 0 : 1))
      return false;
  }
  return true;
}

Arranged piece_a_row(Rows rows, std::size_t faces, bool named_column) {
  const auto rows_of = [&](std::size_t length) {
    return std::ranges::count_if(
        rows, [&](const Row& row) { return !row.labeled && row.tokens.size() == length; });
  };
  const bool numbered = named_column || rows_of(faces + 1) > rows_of(faces);
  const auto skipped = [&](const Row& row) -> std::size_t {
    return numbered && !row.labeled ? 1 : 0;
  };
  const auto fits = [&](const Row& row) {
    return row.tokens.size() == faces + skipped(row) && !row.uneven;
  };
  Arranged arranged;
  const Rows body = body_of(rows, fits, arranged);
  if (body.empty())
    wrong_length(rows[rows.size() > 1 && rows.front().tokens.size() == 1 ? 1 : 0], faces, 0);
  std::vector<std::string_view> numbers;
  for (const Row& row : body) {
    if (!fits(row)) wrong_length(row, faces, arranged.faces.size(), skipped(row));
    if (skipped(row) != 0) numbers.push_back(row.tokens.front().text);
    arranged.faces.insert(arranged.faces.end(),
                          row.tokens.end() - static_cast<std::ptrdiff_t>(faces), row.tokens.end());
  }
  if (!named_column && !numbers.empty() && (numbers.size() < body.size() || !count_up(numbers))) {
    wrong_length(*std::ranges::find_if(body, skipped), faces, 0);
  }
  arranged.doubtful = !named_column && numbers.size() == 1;
  return arranged;
}

Arranged single_row(Rows rows, std::size_t faces) {
  Arranged arranged{.doubtful = true};
  // Around a list in brackets, long lines are code.
  const bool listed = std::ranges::any_of(rows, &Row::listed);
  const auto fits = [&](const Row& row) {
    return row.tokens.size() > faces && row.tokens.size() % faces == 0 && row.listed == listed;
  };
  const Rows body = body_of(rows, fits, arranged);
  if (body.size() != 1 || body.front().uneven) throw Misfit{};
  arranged.faces = body.front().tokens;
  return arranged;
}

Arranged several_rows_a_piece(Rows rows, std::size_t faces, std::size_t width) {
  Arranged arranged{.doubtful = width == 1};
  const auto fits = [&](const Row& row) { return row.tokens.size() == width; };
  const Rows body = whole_pieces(body_of(rows, fits, arranged), faces, arranged);
  if (body.empty()) throw Misfit{};
  for (const Row& row : body) {
    const std::size_t progress = arranged.faces.size() / 2;
    if (!fits(row))
      throw Misfit{
          row.line,
          fmt::format("the other rows have {}, but not this one", count_of(width, "color")),
          progress};
    if (row.starts_block && !row.labeled && arranged.faces.size() % faces != 0 &&
        !body[1].starts_block) {
      throw Misfit{row.line, "the cube before this line is not whole", progress};
    }
    arranged.faces.insert(arranged.faces.end(), row.tokens.begin(), row.tokens.end());
  }
  if (arranged.faces.size() % faces != 0) {
    throw Misfit{body.back().line, "the last cube is not whole; is the file cut short?",
                 width == 1 ? 0 : arranged.faces.size() / 2};
  }
  return arranged;
}

Arranged keyed_by_face(Rows rows) {
  Arranged arranged{.oriented = true};
  std::array<std::span<const Token>, 6> colors{};
  std::size_t named = 0;
  const auto keyed = [](const Row& row) {
    return std::ranges::any_of(
        std::span(row.tokens).first(std::min<std::size_t>(row.tokens.size(), 2)), is_face);
  };
  const Rows body = body_of(rows, keyed, arranged);
  for (const Row& row : body) {
    const auto misfit = [&](const std::string& cause) {
      return Misfit{row.line, cause, arranged.faces.size() + named};
    };
    if (!keyed(row)) throw misfit("the other rows name their faces, but not this one");
    for (auto key = std::ranges::find_if(row.tokens, is_face); key != row.tokens.end();) {
      const auto next = std::find_if(key + 1, row.tokens.end(), is_face);
      auto& own = colors[face_named(key->text).value_or(0)];
      if (!own.empty())
        throw misfit(
            fmt::format("the face {} comes again before its cube has all six", quote(key->text)));
      own = {key + 1, next};
      if (own.empty()) throw misfit(fmt::format("the face {} has no color", quote(key->text)));
      key = next;
      if (++named < colors.size()) continue;
      if (std::ranges::any_of(colors, [&](auto list) { return list.size() != own.size(); })) {
        throw misfit("the six faces do not have equally many colors");
      }
      for (std::size_t face = 0; face < 6 * own.size(); ++face)
        arranged.faces.push_back(colors[face % 6][face / 6]);
      colors = {};
      named = 0;
    }
  }
  if (body.empty()) throw Misfit{};
  if (named != 0)
    throw Misfit{body.back().line, "the last cube lacks a face", arranged.faces.size() + named + 1};
  return arranged;
}

Arranged nets(Rows rows) {
  Arranged arranged{.oriented = true};
  const auto is_tip = [](const Row& row) { return row.tokens.size() == 1; };
  const auto is_tip_or_bar = [](const Row& row) {
    return row.tokens.size() == 1 || row.tokens.size() == 3;
  };
  Rows body = body_of(rows, is_tip_or_bar, arranged);
  if (std::ranges::none_of(body, is_tip) || std::ranges::all_of(body, is_tip)) throw Misfit{};
  body = whole_pieces(body, 6, arranged);
  while (!body.empty()) {
    std::size_t height = 0;
    std::size_t cells = 0;
    while (height < body.size() && cells < 6 && (height == 0 || !body[height].starts_block))
      cells += body[height++].tokens.size();
    if (cells != 6)
      throw Misfit{body.front().line,
                   fmt::format("this net has {}, not 6", count_of(cells, "face")),
                   arranged.faces.size()};
    add_net(body.first(height), arranged);
    body = body.subspan(height);
  }
  return arranged;
}

}  // namespace insanity::layouts

#include "io/read/side_by_side.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/face_order.hpp"
#include "io/read/arrangements.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

/// The first rows, if they give each of the pieces its faces, and an equal share of each row.
Rows band_of(Rows rows, std::size_t pieces, std::size_t faces) {
  std::size_t words = 0;
  for (std::size_t height = 0; pieces > 0 && height < rows.size() && words < pieces * faces;) {
    if (rows[height].tokens.size() % pieces != 0) break;
    words += rows[height++].tokens.size();
    if (words == pieces * faces) return rows.first(height);
  }
  return {};
}

bool is_net(Rows band) {
  return std::ranges::any_of(
      band, [&](const Row& row) { return row.tokens.size() != band.front().tokens.size(); });
}

/// A net keeps its rows, and any other piece becomes a single row.
void stack(Rows band, std::size_t pieces, std::vector<Row>& stacked) {
  const bool net = is_net(band);
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    for (const Row& row : band) {
      const bool first = &row == &band.front();
      if (first || net)
        stacked.push_back({.line = row.line, .labeled = true, .starts_block = first});
      const std::size_t width = row.tokens.size() / pieces;
      const auto share = std::span(row.tokens).subspan(piece * width, width);
      stacked.back().tokens.insert(stacked.back().tokens.end(), share.begin(), share.end());
      stacked.back().uneven = stacked.back().uneven || row.uneven;
    }
  }
}

}  // namespace

std::vector<Row> stack_columns(std::vector<Row> rows, std::size_t faces) {
  const auto keyed = [](const Row& row) { return face_named(row.tokens.front().text).has_value(); };
  if (std::ranges::none_of(rows, &Row::runs_across) || std::ranges::any_of(rows, keyed))
    return rows;
  std::vector<Row> stacked;
  for (Rows rest = rows; !rest.empty();) {
    const Row& row = rest.front();
    if (!row.runs_across()) {
      stacked.push_back(row);
      rest = rest.subspan(1);
      continue;
    }
    const std::size_t pieces = row.pieces > 0 ? row.pieces : row.tokens.size() / row.faces_each;
    const Rows band = band_of(rest, pieces, faces);
    if (band.empty() || (row.faces_each > 0 && band.size() * row.faces_each != faces)) {
      throw Misfit{row.line,
                   fmt::format("the cubes seem to stand side by side, but the rows from here on "
                               "do not give {} {} colors each",
                               count_of(pieces, "cube"), faces),
                   1};
    }
    stack(band, pieces, stacked);
    rest = rest.subspan(band.size());
  }
  return stacked;
}

std::vector<Row> stack_nets(Rows rows) {
  std::vector<Row> stacked;
  bool found = false;
  while (!rows.empty()) {
    const std::size_t pieces = rows.front().tokens.size();
    const Rows band = band_of(rows, pieces, 6);
    if (band.size() < 3 || !is_net(band)) {
      stacked.push_back(rows.front());
      rows = rows.subspan(1);
      continue;
    }
    found = found || pieces > 1;
    stack(band, pieces, stacked);
    rows = rows.subspan(band.size());
  }
  if (!found) throw Misfit{};
  return stacked;
}

}  // namespace insanity::layouts

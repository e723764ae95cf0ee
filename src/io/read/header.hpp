#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/face_order.hpp"
#include "io/read/tokens.hpp"

namespace insanity::layouts {

/// What the lines before the pieces say about them.
struct Header {
  std::optional<FaceOrder> order{};
  std::optional<Shape> shape{};
  std::size_t line = 0;
  /// Whether it has a column, such as `Cube`, before the faces.
  bool named_column = false;
  /// In a table of cells that has other columns too: how many it has, and those of the faces.
  std::size_t cells = 0;
  std::vector<std::size_t> face_columns{};
};

/// Finds the header among rows that are split into fields or words. Its line is 0 if there is none.
/// Throws `InputError`, naming `source`, for a header with a slip, and for a second one that
/// differs.
Header take_header(std::vector<Row>& rows, const std::string& source);

/// Keeps only the faces' cells in the rows of such a table. Throws `Misfit` for an empty one.
void keep_face_columns(std::vector<Row>& rows, const Header& header);

}  // namespace insanity::layouts

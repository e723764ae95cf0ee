#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/face_order.hpp"
#include "layouts/tokens.hpp"

namespace insanity::layouts {

/// What the lines before the pieces say about them.
struct Header {
  std::optional<FaceOrder> order{};
  std::optional<Shape> shape{};
  std::size_t line = 0;
  /// Whether it has a column, such as `Cube`, before the faces.
  bool named_column = false;
};

/// Finds the header among rows that are split into fields or words. Its line is 0 if there is none.
/// Throws `InputError`, naming `source`, for a header with a slip, and for a second one that
/// differs.
Header take_header(std::vector<Row>& rows, const std::string& source);

}  // namespace insanity::layouts

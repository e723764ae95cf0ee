#pragma once

#include <optional>
#include <string>
#include <vector>

#include "insanity/formats.hpp"
#include "io/face_order.hpp"

namespace insanity::layouts {

/// The pieces of a text, with their faces in the order in which it lists them.
struct Reading {
  std::vector<Color> faces{};
  std::vector<std::string> names{};
  Shape shape = Shape::cube();
  /// If the text tells it, and on which line.
  std::optional<FaceOrder> order{};
  std::size_t header_line = 0;
  std::vector<std::string> notes{};

  [[nodiscard]] std::size_t pieces() const { return faces.size() / shape.face_count(); }
};

inline constexpr std::size_t max_name_bytes = 256;

/// Reads the plain format with the very header that we write, names as they stand.
/// Gives nothing for any other text. Throws `InputError` if it is that format but breaks a limit.
std::optional<Reading> read_literally(std::string_view text, const std::string& source);

/// Tries each way to split the text with each way to arrange its rows, and gives the one that
/// fits. Throws `InputError` if none does, or several. `shape` applies if no header says otherwise.
Reading read_any_layout(std::string text, const Shape& shape, const std::string& source);

/// Why a word cannot name a color, if it cannot.
std::optional<std::string> name_fault(std::string_view name);

}  // namespace insanity::layouts

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity::reading {

using Words = std::span<const std::string_view>;

/// Why a text does not fit one way of reading it.
struct Misfit {
  /// 0 if it has no one place.
  std::size_t line = 0;
  std::string cause;
  /// How many faces had fit. The misfit that got furthest is the one to tell of.
  std::size_t progress = 0;
  /// Whether no other way of reading the text may be taken either.
  bool decisive = false;
  /// How many colors a piece seems to have, if that is the trouble.
  std::size_t width = 0;
};

/// What a file says about the pieces that follow.
struct Header {
  std::size_t line = 0;
  std::optional<Shape> shape{};
  /// For each color as it is listed, its position on the piece. Empty if that is not told.
  std::vector<std::uint8_t> order{};
  /// Which of a row's `width` words or cells are the colors. Empty if it has no others.
  std::vector<std::size_t> columns{};
  std::size_t width = 0;
};

/// One puzzle of a file. Its faces are in the shape's order if the header has one.
struct Listing {
  std::vector<Color> faces{};
  std::vector<std::string> names{};
  Shape shape = Shape::cube();
  Header header{};
  std::vector<std::string> notes{};

  [[nodiscard]] std::size_t pieces() const { return faces.size() / shape.face_count(); }
  [[nodiscard]] bool tight() const { return names.size() == pieces(); }
};

using Listings = std::vector<Listing>;

}  // namespace insanity::reading

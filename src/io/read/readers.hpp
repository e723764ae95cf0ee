#pragma once

#include "insanity/formats.hpp"

// The file or an option tells how a text is read. What the colors are may get it refused, but
// never chooses between two readings.
namespace insanity::reading {

using Words = std::span<const std::string_view>;
using Texts = std::vector<std::string_view>;
/// For each color as it is listed, its position on the piece. Empty if that is not told.
using Order = std::vector<std::uint8_t>;

/// Why a text is refused.
struct Misfit {
  std::size_t line = 0;  ///< 0 if it has no one place.
  std::string cause;
  /// How many colors the first piece seems to have, if that is the trouble.
  std::size_t width = 0;
};

/// What a file says about the pieces that follow.
struct Header {
  std::size_t line = 0;
  std::optional<Shape> shape{};
  Order order{};
  /// Which of a row's `width` cells are the colors.
  std::vector<std::size_t> columns{};
  std::size_t width = 0, label_column = SIZE_MAX, puzzle_column = SIZE_MAX;
  char delimiter = 0;  ///< Of a table's cells; 0 for blanks.
  bool noted = false;  ///< Whether just a column of notes follows the colors.
  bool plain = false;  ///< Whether it is the header that the program writes.
};

/// One puzzle of a file. Its faces are in the shape's order, or as listed if none is `told`.
struct Listing {
  Shape shape;
  std::string name;
  std::vector<Color> faces{};
  std::vector<std::string> names{};
  std::vector<std::size_t> lines{};  ///< Of each piece.

  std::vector<std::size_t> unnoted{};  ///< The faces that end a row which lacks its note.
  enum class Told : std::uint8_t { none, by_option, by_file } told = Told::none;
  bool literal = false;  ///< Whether all of it is in the plain format.

  [[nodiscard]] std::size_t pieces() const { return lines.size(); }
  [[nodiscard]] std::span<const Color> row(std::size_t piece) const {
    return std::span(faces).subspan(piece * shape.face_count(), shape.face_count());
  }
};

/// Throws `Misfit`.
std::vector<Listing> read_listings(std::string text, const ReadOptions& options);

}  // namespace insanity::reading

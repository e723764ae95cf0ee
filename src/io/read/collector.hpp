#pragma once

#include "io/read/listing.hpp"
#include "support/interner.hpp"

namespace insanity::reading {

/// What a reader had to guess.
struct Guesses {
  /// That rows without a header are pieces, and not titles or numbered.
  bool rows = false;
  /// That names have blanks.
  bool blanks = false;
  /// That each letter is a color.
  bool letters = false;
  /// Where pieces end. That counts only with a count line, or as many colors as pieces.
  bool layout = false;
};

/// Takes all that a reader finds in a file, parts it into puzzles, and holds it to the one rule:
/// each word is a face, a label, a header, a count or a title. Throws `Misfit`.
class Collector {
 public:
  enum class Spelling : std::uint8_t { literal, loose };

  explicit Collector(Shape shape, Spelling spelling = Spelling::loose)
      : shape_(std::move(shape)), spelling_(spelling) {}

  /// `label` is its number or name, if it has one. If the numbers start over, so does a puzzle.
  void piece(Words names, std::size_t line, std::string_view label = "");
  /// For a piece whose first word is a label only if those count up.
  void numbered_piece(Words words, std::size_t line);
  /// For a cube that tells which face is which, in the shape's order.
  void oriented_piece(Words names, std::size_t line, std::string_view label = "");

  /// These end a puzzle. An aside is a line that must turn out to be a count or a title.
  void header(Header header);
  void aside(Words words, std::size_t line);
  void end_puzzle();
  /// A change of this name ends a puzzle too.
  void puzzle_name(std::string_view name);
  /// An empty line ends a puzzle only if the colors show that.
  void gap();

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] std::size_t faces() const { return faces_.size(); }
  [[nodiscard]] std::size_t colors() const { return names_.size(); }
  [[nodiscard]] bool has_color(std::string_view name) const { return names_.contains(name); }
  /// "cube" or "prism".
  [[nodiscard]] std::string_view noun() const { return shape_.is_cube() ? "cube" : "prism"; }

  Listings finish(Guesses guesses = {}) &&;

  struct Aside {
    std::vector<std::string> words;
    std::size_t line;
  };
  /// The faces from `first` to `end`, which seem to be one puzzle.
  struct Block {
    std::size_t first, end, line, last_line;
    Shape shape;
    Header header;
    std::vector<Aside> asides{};
    std::vector<std::size_t> gaps{};
  };

 private:
  void add(Words names, std::size_t line, std::string_view label, bool oriented);
  Color color_named(std::string_view name, std::size_t line);

  Shape shape_;
  Spelling spelling_;
  Header header_;
  Interner names_;
  std::vector<Color> faces_;
  std::vector<Block> blocks_;
  std::vector<Aside> asides_;
  std::string puzzle_name_;
  std::optional<std::size_t> first_ordinal_, last_ordinal_;
  /// Whether the last block takes more pieces, and whether the reader has ended any.
  bool open_ = false;
  bool parted_ = false;
};

}  // namespace insanity::reading

#pragma once

#include "io/read/vocabulary.hpp"
#include "support/interner.hpp"

namespace insanity::reading {

/// What a reader had to guess.
struct Guesses {
  bool rows = false;     ///< That rows without a header are pieces, and not titles or numbered.
  bool blanks = false;   ///< That names have blanks.
  bool letters = false;  ///< That each letter is a color.
  bool layout = false;   ///< Where pieces end, which a count or the number of colors must bear out.
};

/// Takes all that a reader finds in a file, parts it into puzzles, and holds it to the one rule:
/// each word is a face, a label, a header, a count or a title. Throws `Misfit`.
class Collector {
 public:
  /// Unless names are `literal`, their spelling is evened out.
  explicit Collector(Shape shape, bool literal = false)
      : shape_(std::move(shape)), literal_(literal) {}

  /// If the numbers in the labels start over, so does a puzzle. An `oriented` cube tells which
  /// face is which, and has its colors in the shape's order whatever the header says.
  void piece(Words names, std::size_t line, std::string_view label = "", bool oriented = false);
  /// Takes a piece from the cells under the header's columns, or from cells that are its colors,
  /// perhaps after a number that counts up. Tells whether they are as many as that needs.
  bool row(Words cells, std::size_t line, std::string_view label = "");

  /// These end a puzzle. An aside is a line that must turn out to be a count or a title.
  void header(Header header);
  void aside(Words words, std::size_t line) {
    asides_.push_back({{words.begin(), words.end()}, line});
    open_ = false;
  }
  void end_puzzle() {
    open_ = false;
    parted_ = true;
  }
  /// A change of this name ends a puzzle too, and an empty line does if the colors show that.
  void puzzle_name(std::string_view name) {
    if (std::exchange(puzzle_name_, name) != name) end_puzzle();
  }
  void gap();

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] std::size_t faces() const { return faces_.size(); }
  [[nodiscard]] const Interner& colors() const { return names_; }

  Listings finish(Guesses guesses = {}) &&;

 private:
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

  Color color_named(std::string_view name, std::size_t line);
  [[nodiscard]] Listing slice(std::size_t first, std::size_t end, bool folded) const;
  void join_single_pieces();
  void part(Block block);
  Listing spelled(const Block& block);
  bool check_count(const Aside& aside, Listing& listing, std::size_t number) const;
  void check_title(const Aside& aside, Listing& listing) const;
  void check_guesses(const Block& block, const Listing& listing, bool counted) const;

  Shape shape_;
  bool literal_;
  Header header_;
  Guesses guesses_;
  Interner names_, folded_names_;
  /// For each name, its index in `folded_names_`, which have no case. Empty if none is needed.
  std::vector<Color> folded_;
  std::vector<Color> faces_;
  std::vector<Block> blocks_;
  std::vector<Aside> asides_;
  Texts picked_;
  std::string puzzle_name_;
  std::optional<std::size_t> first_ordinal_, last_ordinal_;
  /// Whether the last block takes more pieces, and whether the file's structure has ended any.
  bool open_ = false, parted_ = false;
};

}  // namespace insanity::reading

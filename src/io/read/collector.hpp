#pragma once

#include "io/read/words.hpp"
#include "support/interner.hpp"

namespace insanity::reading {

/// Takes all that a reader finds in a file, parts it into puzzles, and holds it to one rule: each
/// line is a piece, a header, a count or a title. Throws `Misfit`.
class Collector {
 public:
  explicit Collector(const ReadOptions& options);

  /// The colors are in their `own` order if they have one, and else in the header's or the
  /// option's. If the numbers in the labels start over, so does a puzzle.
  void piece(Words names, std::size_t line, const Style& style = {}, std::string_view label = "",
             const Order& own = {});
  /// Takes a piece from the cells under the columns of a header, which may be its own.
  void row(Words cells, std::size_t line, const Header& header, std::string_view label = "");
  /// The last piece is not in the plain format, so names are no longer taken as they are spelled.
  void not_literal() { open_.literal = false; }
  /// The last piece is marked as one, which settles each doubt.
  void vouched() { vouched_ = true; }

  /// These end a puzzle. An aside is a line that must turn out to be a count or a title.
  void header(Header header);
  void aside(std::string_view text, std::size_t line, bool above_header = false);
  void title(std::string_view name) {
    parted_ = true;
    name_ = name;
  }
  /// An empty line does not.
  void gap() { after_gap_ = !parted_; }

  std::vector<Listing> finish();
  [[nodiscard]] Misfit wrong_width(std::size_t width, std::size_t line) const;

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Header& header() const { return header_; }
  /// Of the puzzle that is being read.
  [[nodiscard]] const std::string& name() const { return parted_ ? name_ : open_.name; }
  [[nodiscard]] bool parted() const { return parted_; }
  [[nodiscard]] bool has_color(std::string_view name) const { return names_.contains(name); }

 private:
  struct Aside {
    std::string text;
    std::size_t line;
    bool above_header;
  };

  void check_style(Words names, std::size_t line, const Style& style, std::string_view label) const;
  [[nodiscard]] Misfit broken(const Aside& aside) const;
  void check_title(const Aside& aside) const;
  void close();

  const ReadOptions& options_;
  Order given_;
  Shape shape_;
  Header header_;
  std::vector<Listing> closed_;
  Listing open_;
  Interner names_;
  Style style_;
  std::vector<Aside> above_, asides_;  ///< Those above the open puzzle, and those since.
  std::string name_, puzzle_cell_;
  std::optional<std::size_t> first_number_, last_number_;
  std::vector<std::size_t> gaps_;  ///< The lines of the pieces that have an empty one above.
  bool parted_ = true, after_gap_ = false, headed_ = false, vouched_ = false;
};

/// Holds each name to the limits. Unless the listing is literal, makes one color of the spellings
/// of a name, or throws `Misfit` if they could be two.
void settle_names(Listing& listing);

/// Throws `Misfit` if the colors suggest that a header, a title, a label or a separator has passed
/// for colors. `bare` is for rows of colors with no header or label.
void raise_doubts(const Listing& listing, bool bare);

/// The readers, one for each kind of text.
void read_rows(std::string_view text, Collector& collector);
void read_layout(std::string_view text, FileLayout layout, Collector& collector);
void read_json(std::string text, Collector& collector);
bool is_json(std::string_view text);

}  // namespace insanity::reading

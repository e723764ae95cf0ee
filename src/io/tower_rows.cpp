#include "io/stored_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "io/face_order.hpp"
#include "io/read/readers.hpp"
#include "io/reading_messages.hpp"
#include "puzzle/matching.hpp"
#include "puzzle/pair_graph.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/rules.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Adds the rows of the table that the program prints, names as they stand. Tells whether the text
/// is one.
bool add_printed_rows(const Puzzle& puzzle, const std::string& text, const std::string& source,
                      RowChecker& rows) {
  std::span<const std::string> positions = puzzle.shape().position_names();
  std::vector<std::string_view> words;
  bool headed = false;
  for (Lines lines(text); const auto line = lines.next();) {
    split(*line, " ", words);
    if (words.empty() || words[0].starts_with('#')) continue;
    if (!headed && (words[0] == "unsolvable:" || words[0] == "unknown:"))
      throw InputError(source,
                       fmt::format("there is no tower in it to verify; it says {}", quote(*line)));
    const auto rest = std::span(words).subspan(1);
    if (headed && (rest.size() != positions.size() || !parse_number<std::size_t>(words[0])))
      return false;
    if (headed) rows.add(std::string(words[0]), {rest.begin(), rest.end()});
    const auto named =
        rest.size() == puzzle.shape().side_count() ? positions.first(rest.size()) : positions;
    if (headed || words[0] != piece_name(puzzle) || !std::ranges::equal(rest, named)) continue;
    headed = true;
    positions = named;
  }
  return headed;
}

reading::Listing only_listing(std::string text, const ReadOptions& options) {
  std::vector<reading::Listing> all = reading::read_listings(std::move(text), options);
  if (all.size() > 1) throw reading::Misfit{all[1].lines[0], "a second tower starts here"};
  return std::move(all[0]);
}

/// A piece's colors as it stands: all of them, or those of its sides.
using Row = std::vector<Color>;

bool shows(const Puzzle& puzzle, std::size_t piece, Rotation rotation, const Row& row) {
  for (std::size_t position = 0; position < row.size(); ++position) {
    if (puzzle.color_at(piece, rotation, position) != row[position]) return false;
  }
  return true;
}

/// The first piece that can stand so, whatever the rules say.
std::optional<std::size_t> piece_showing(const Puzzle& puzzle, const Row& row) {
  for (std::size_t piece = 0; piece < puzzle.cube_count(); ++piece) {
    for (std::size_t rotation = 0; rotation < puzzle.shape().rotation_count(); ++rotation) {
      if (shows(puzzle, piece, static_cast<Rotation>(rotation), row)) return piece;
    }
  }
  return std::nullopt;
}

std::string why_unmatched(const Puzzle& puzzle, Row row, std::size_t number) {
  const bool fits = piece_showing(puzzle, row).has_value();
  std::reverse(row.begin(), puzzle.shape().is_cube() ? row.begin() + 2 : row.end());
  if (const auto mirrored = fits ? std::nullopt : piece_showing(puzzle, row)) {
    return fmt::format("row {} is the mirror image of {} {}, and not a rotation", number,
                       piece_name(puzzle), *mirrored + 1);
  }
  return fmt::format("no {} is left that can show row {}{}", piece_name(puzzle), number,
                     fits && puzzle.ruled() ? " under the rules" : "");
}

/// Pieces are stacked in any order, and a row may fit several. So giving each row a piece of its
/// own is a matching.
std::optional<std::string> find_fault_in_rows(const Puzzle& puzzle, std::span<const Row> rows) {
  const Shape& shape = puzzle.shape();
  if (rows.size() != puzzle.cube_count()) {
    return fmt::format("the tower has {}, but the puzzle has {}", count_of(rows.size(), "row"),
                       count_of(puzzle.cube_count(), piece_name(puzzle)));
  }
  // For each side and color, the number of the row that shows it there.
  std::vector numbers(shape.side_count(), std::vector<std::size_t>(puzzle.color_count()));
  for (std::size_t side = 0; side < numbers.size(); ++side) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (const std::size_t other = std::exchange(numbers[side][rows[row][side]], row + 1)) {
        return fmt::format("color {} repeats on {}, in rows {} and {}",
                           quote(puzzle.color_name(rows[row][side])), side_name(shape, side), other,
                           row + 1);
      }
    }
  }
  const Groups pieces_for(rows.size(), [&](auto add) {
    for (std::size_t piece = 0; piece < puzzle.cube_count(); ++piece) {
      for (RotationSet rest = allowed_rotations(puzzle, piece); rest != 0; rest &= rest - 1) {
        const auto rotation = static_cast<Rotation>(std::countr_zero(rest));
        const std::size_t number = numbers[0][puzzle.color_at(piece, rotation, 0)];
        if (number > 0 && shows(puzzle, piece, rotation, rows[number - 1])) add(number - 1, piece);
      }
    }
  });
  const ColorMatching matching(pieces_for, puzzle.cube_count(), Budget());
  if (matching.crowded_cubes().empty()) return std::nullopt;
  const std::size_t row = matching.crowded_cubes().back();
  return why_unmatched(puzzle, rows[row], row + 1);
}

/// The listed rows, in the puzzle's colors.
std::vector<Row> rows_of(const Puzzle& puzzle, const reading::Listing& listing,
                         const std::string& source) {
  ColorFinder colors(puzzle);
  std::vector<Row> rows(listing.faces.size() / listing.shape.face_count());
  for (std::size_t at = 0; const Color listed : listing.faces) {
    const std::optional<Color> color = colors.find(listing.names[listed]);
    if (!color) refuse_foreign(listing.names[listed], source);
    rows[at++ / listing.shape.face_count()].push_back(color.value_or(0));
  }
  return rows;
}

/// Checks rows of four colors, which are read as square prisms. A header has put them in order
/// around the tower, and otherwise `faces` tells their order.
std::optional<std::string> verify_sides(const Puzzle& puzzle, std::string text,
                                        ReadOptions options) {
  const std::string faces = std::exchange(options.faces, "");
  options.shape = Shape::prism(cube_sides);
  const reading::Listing listing = only_listing(std::move(text), options);
  const bool headed = listing.told == reading::Listing::Told::by_file;
  if (!headed && faces.empty()) {
    throw reading::Misfit{0,
                          fmt::format("the order of the sides is not told; use {} for front back "
                                      "left right, {} for front right back left, or a header line",
                                      mention("faces", "pairs"), mention("faces", "ring"))};
  }
  const auto order = parse_face_order(headed ? "ring" : faces);
  std::vector<Row> rows = rows_of(puzzle, listing, options.source);
  for (Row& row : rows) {
    const Row listed = row;
    for (std::size_t column = 0; const std::uint8_t side : order) {
      if (side < cube_sides) row[side] = listed[column++];
    }
  }
  return find_fault_in_rows(puzzle, rows);
}

/// The header or the first row tells whether cubes are given by six colors or by their four sides.
std::optional<std::string> verify_stack(const Puzzle& puzzle, std::string text,
                                        const ReadOptions& options) try {
  const reading::Listing listing = only_listing(text, options);
  if (listing.told == reading::Listing::Told::none && puzzle.shape().is_cube())
    throw UntoldOrder(options.source, Puzzle(listing.faces, listing.names, listing.shape));
  return find_fault_in_rows(puzzle, rows_of(puzzle, listing, options.source));
} catch (const reading::Misfit& misfit) {
  if (!puzzle.shape().is_cube() || misfit.width != cube_sides) throw;
  return verify_sides(puzzle, std::move(text), options);
}

}  // namespace

void RowChecker::add(const std::string& number, std::vector<std::string> names) {
  if (!fault_) place(number, names);
  if (!fault_ || foreign_) return;
  for (auto color = static_cast<Color>(colors_.size()); color < puzzle_.color_count(); ++color)
    colors_.insert(puzzle_.color_name(color));
  const auto foreign =
      std::ranges::find_if(names, [&](const std::string& name) { return !colors_.contains(name); });
  if (foreign != names.end()) foreign_ = *foreign;
}

void RowChecker::place(const std::string& number, std::vector<std::string>& names) {
  const std::size_t cube = parse_number<std::size_t>(number).value_or(0) - 1;
  if (cube >= tower_.size()) {
    fault_ = "the puzzle has no cube " + number;
  } else if (tower_[cube] != unplaced) {
    fault_ = fmt::format("cube {} is in the tower twice", number);
  } else if (const auto rotation = rotation_showing(cube, names)) {
    tower_[cube] = *rotation;
  } else {
    std::reverse(names.begin(), puzzle_.shape().is_cube() ? names.begin() + 2 : names.end());
    fault_ = fmt::format("the row of cube {} is {}", number,
                         rotation_showing(cube, names) ? "its mirror image, not a rotation"
                                                       : "not a rotation of it");
  }
}

std::optional<std::string> RowChecker::find_fault() const {
  if (fault_) return fault_;
  const auto missing = std::ranges::find(tower_, unplaced);
  if (missing != tower_.end())
    return fmt::format("cube {} is missing", missing - tower_.begin() + 1);
  return insanity::find_fault(puzzle_, tower_);
}

std::optional<Rotation> RowChecker::rotation_showing(std::size_t cube,
                                                     const std::vector<std::string>& names) const {
  for (std::size_t index = 0; index < puzzle_.shape().rotation_count(); ++index) {
    const auto rotation = static_cast<Rotation>(index);
    std::size_t position = 0;
    while (position < names.size() &&
           puzzle_.color_name(puzzle_.color_at(cube, rotation, position)) == names[position])
      ++position;
    if (position == names.size()) return rotation;
  }
  return std::nullopt;
}

void refuse_foreign(const std::optional<std::string>& foreign_color, const std::string& source) {
  if (!foreign_color) return;
  throw InputError(source, fmt::format("the tower's colors are not the puzzle's, which has no {}",
                                       quote(*foreign_color)));
}

std::optional<std::string> verify_table(const Puzzle& puzzle, std::string text,
                                        const ReadOptions& options) try {
  RowChecker rows(puzzle);
  if (!add_printed_rows(puzzle, text, options.source, rows))
    return verify_stack(puzzle, std::move(text), options);
  refuse_foreign(rows.foreign_color(), options.source);
  return rows.find_fault();
} catch (const reading::Misfit& misfit) {
  throw refusal(options, misfit.line, misfit.cause, misfit.width);
}

}  // namespace insanity

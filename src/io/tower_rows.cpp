#include "io/tower_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "io/face_order.hpp"
#include "io/read/readers.hpp"
#include "io/reading_messages.hpp"
#include "puzzle/matching.hpp"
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

/// A piece's colors in whichever rotation gives the least list.
std::vector<std::string> least_turning(const Shape& shape, const std::vector<std::string>& names) {
  std::vector<std::string> least = names;
  std::vector<std::string> turned(names.size());
  for (std::size_t rotation = 0; rotation < shape.rotation_count(); ++rotation) {
    for (std::size_t position = 0; position < names.size(); ++position)
      turned[position] = names[shape.face_at(static_cast<Rotation>(rotation), position)];
    if (turned < least) least = turned;
  }
  return least;
}

/// For each color of the stack, the puzzle's.
std::vector<Color> own_colors(const Puzzle& puzzle, const Puzzle& stack,
                              const std::string& source) {
  ColorFinder colors(puzzle);
  std::vector<Color> own;
  for (Color color = 0; color < stack.color_count(); ++color) {
    const std::optional<Color> found = colors.find(stack.color_name(color));
    if (!found) refuse_foreign(stack.color_name(color), source);
    own.push_back(found.value_or(0));
  }
  return own;
}

/// Pieces are stacked in any order, so each row stands for the first like it that is left. One
/// that is like none gets one of the rest, which shows the fault.
void add_unnumbered_rows(const Puzzle& puzzle, const Puzzle& stack, std::span<const Color> own,
                         RowChecker& rows) {
  const auto names_of_piece = [&](const Puzzle& of, std::size_t cube) {
    std::vector<std::string> names;
    for (const Color color : of.faces(cube))
      names.push_back(puzzle.color_name(&of == &puzzle ? color : own[color]));
    return names;
  };
  std::multimap<std::vector<std::string>, std::size_t> left;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube)
    left.emplace(least_turning(puzzle.shape(), names_of_piece(puzzle, cube)), cube + 1);
  std::optional<std::size_t> odd_row;
  for (std::size_t row = 0; row < stack.cube_count(); ++row) {
    const auto least = least_turning(puzzle.shape(), names_of_piece(stack, row));
    const auto like = left.lower_bound(least);
    if (like == left.end() || like->first != least) {
      odd_row = odd_row.value_or(row);
      continue;
    }
    rows.add(std::to_string(like->second), names_of_piece(stack, row));
    left.erase(like);
  }
  if (!odd_row) return;
  const auto first_left =
      std::ranges::min_element(left, {}, [](const auto& entry) { return entry.second; });
  rows.add(std::to_string(left.empty() ? stack.cube_count() : first_left->second),
           names_of_piece(stack, *odd_row));
}

reading::Listing only_listing(std::string text, const ReadOptions& options) {
  std::vector<reading::Listing> all = reading::read_listings(std::move(text), options);
  if (all.size() > 1) throw reading::Misfit{all[1].lines[0], "a second tower starts here"};
  return std::move(all[0]);
}

/// What a cube shows at the front, back, left and right.
using Sides = std::array<Color, 4>;

/// The same for all rotations that hide the same two faces.
Sides least_sides(Sides sides) {
  const auto [first, second] = std::pair<std::pair<Color, Color>, std::pair<Color, Color>>(
      std::minmax(sides[0], sides[1]), std::minmax(sides[2], sides[3]));
  const auto [low, high] = std::minmax(first, second);
  return {low.first, low.second, high.first, high.second};
}

/// A row may fit several cubes, so giving each a cube of its own is a matching.
std::optional<std::string> find_fault_in_sides(const Puzzle& puzzle, std::span<const Sides> rows) {
  if (rows.size() != puzzle.cube_count()) {
    return fmt::format("the tower has {}, but the puzzle has {}", count_of(rows.size(), "row"),
                       count_of(puzzle.cube_count(), "cube"));
  }
  std::multimap<Sides, std::size_t> rows_showing;
  std::vector<std::array<std::size_t, 4>> numbers(puzzle.color_count());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows_showing.emplace(least_sides(rows[row]), row);
    for (std::size_t side = 0; const Color color : rows[row]) {
      if (const std::size_t other = std::exchange(numbers[color][side++], row + 1); other != 0)
        return fmt::format("color {} repeats on a side, in rows {} and {}",
                           quote(puzzle.color_name(color)), other, row + 1);
    }
  }
  const Groups cubes_for(rows.size(), [&](auto add) {
    for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
      const auto faces = puzzle.faces(cube);
      for (const auto& [a, b] : {std::pair(0, 2), std::pair(0, 4), std::pair(2, 4)}) {
        auto [row, end] =
            rows_showing.equal_range(least_sides({faces[a], faces[a + 1], faces[b], faces[b + 1]}));
        for (; row != end; ++row) {
          if (broken_rule(puzzle, cube, rows[row->second]) == nullptr) add(row->second, cube);
        }
      }
    }
  });
  const ColorMatching matching(cubes_for, puzzle.cube_count(), Budget());
  if (matching.crowded_cubes().empty()) return std::nullopt;
  return fmt::format("no cube is left that can show row {}{}", matching.crowded_cubes().back() + 1,
                     puzzle.ruled() ? " under the rules" : "");
}

/// Checks rows of four colors, which are read as square prisms. A header has put them in order
/// around the tower, and otherwise `faces` tells their order.
std::optional<std::string> verify_sides(const Puzzle& puzzle, std::string text,
                                        ReadOptions options) {
  const std::string faces = std::exchange(options.faces, "");
  options.shape = Shape::prism(Sides().size());
  const reading::Listing listing = only_listing(std::move(text), options);
  const bool headed = listing.told == reading::Listing::Told::by_file;
  if (!headed && faces.empty()) {
    throw reading::Misfit{0,
                          fmt::format("the order of the sides is not told; use {} for front back "
                                      "left right, {} for front right back left, or a header line",
                                      mention("faces", "pairs"), mention("faces", "ring"))};
  }
  const Puzzle stack(listing.faces, listing.names, listing.shape);
  const std::vector<Color> own = own_colors(puzzle, stack, options.source);
  std::vector<Sides> rows(stack.cube_count());
  for (std::size_t column = 0;
       const std::uint8_t side : parse_face_order(headed ? "ring" : faces)) {
    if (side >= Sides().size()) continue;
    for (std::size_t row = 0; row < rows.size(); ++row)
      rows[row][side] = own[stack.faces(row)[column]];
    ++column;
  }
  return find_fault_in_sides(puzzle, rows);
}

/// The header or the first row tells whether cubes are given by six colors or by their four sides.
std::optional<std::string> verify_stack(const Puzzle& puzzle, std::string text,
                                        const ReadOptions& options) try {
  const reading::Listing listing = only_listing(text, options);
  const Puzzle stack(listing.faces, listing.names, listing.shape);
  if (listing.told == reading::Listing::Told::none && puzzle.shape().is_cube())
    throw UntoldOrder(options.source, stack);
  RowChecker rows(puzzle);
  add_unnumbered_rows(puzzle, stack, own_colors(puzzle, stack, options.source), rows);
  return rows.find_fault();
} catch (const reading::Misfit& misfit) {
  if (!puzzle.shape().is_cube() || misfit.width != Sides().size()) throw;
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

#include "io/tower_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "puzzle/pieces.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Adds the rows of the table that the program prints, names as they stand. Tells whether the text
/// is one.
bool add_printed_rows(const Puzzle& puzzle, const std::string& text, const std::string& source,
                      RowChecker& rows) {
  const auto positions = puzzle.shape().position_names();
  std::vector<std::string_view> words;
  bool headed = false;
  for (Lines lines(text); const auto line = lines.next();) {
    split(*line, " ", words);
    if (words.empty()) continue;
    if (!headed && (words[0] == "unsolvable:" || words[0] == "unknown:"))
      throw InputError(
          fmt::format("{}: there is no tower in it to verify; it says {}", source, quote(*line)));
    const auto rest = std::span(words).subspan(1);
    if (headed && (rest.size() != positions.size() || !parse_number<std::size_t>(words[0])))
      return false;
    if (headed) rows.add(std::string(words[0]), {rest.begin(), rest.end()});
    headed = headed || (words[0] == piece_name(puzzle) && std::ranges::equal(rest, positions));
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

/// Pieces are stacked in any order, so each row stands for the first like it that is left. One
/// that is like none gets one of the rest, which shows the fault.
void add_unnumbered_rows(const Puzzle& puzzle, const Puzzle& stack, RowChecker& rows) {
  std::map<std::string, std::string> spellings;
  for (Color color = 0; color < puzzle.color_count(); ++color)
    spellings.emplace(fold_case(puzzle.color_name(color)), puzzle.color_name(color));
  const bool case_matters = spellings.size() < puzzle.color_count();
  const auto names_of_piece = [&](const Puzzle& of, std::size_t cube) {
    std::vector<std::string> names;
    for (const Color color : of.faces(cube)) {
      const auto own = spellings.find(fold_case(of.color_name(color)));
      names.push_back(case_matters || own == spellings.end() ? of.color_name(color) : own->second);
    }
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

}  // namespace

void RowChecker::add(const std::string& number, std::vector<std::string> names) {
  if (fault_) return;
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

std::optional<std::string> verify_table(const Puzzle& puzzle, const std::string& text,
                                        const std::string& source, const std::string& faces) {
  if (RowChecker rows(puzzle); add_printed_rows(puzzle, text, source, rows))
    return rows.find_fault();
  const auto read = [&](const std::string& order) {
    std::istringstream in(text);
    return read_puzzle(in, {.source = source, .faces = order, .shape = puzzle.shape()});
  };
  ReadResult stack = read("");
  if (stack.order_assumed && !faces.empty()) stack = read(faces);
  RowChecker rows(puzzle);
  add_unnumbered_rows(puzzle, stack.puzzle, rows);
  return rows.find_fault();
}

}  // namespace insanity

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "insanity/error.hpp"
#include "io/read/margins.hpp"
#include "io/read/reading.hpp"
#include "support/interner.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

using Words = std::vector<std::string_view>;

std::optional<Shape> shape_of_header(const Words& words) {
  if (std::ranges::equal(words, Shape::cube().position_names())) return Shape::cube();
  if (words.size() > 2) return std::nullopt;
  const std::string line = fmt::format("{}", fmt::join(words, " "));
  for (std::size_t sides = 3; sides <= 12; ++sides) {
    for (const bool flips : {true, false}) {
      if (Shape shape = Shape::prism(sides, flips); shape.name() == line) return shape;
    }
  }
  return std::nullopt;
}

bool starts_with_hex_colors(std::string_view comment) {
  Words words;
  split(comment, " \t,;", words);
  return words.size() >= 3 && is_hex_color(words.front()) &&
         (words.size() == 6 || is_hex_color(words[1]));
}

/// Tells what is wrong with the piece, if anything.
std::optional<std::string> add_piece(const Words& words, Reading& reading, Interner& names) {
  if (reading.pieces() == max_cubes)
    return fmt::format("a puzzle has at most {}", count_of(max_cubes, "cube"));
  for (const std::string_view word : words) names.prefetch(word);
  for (const std::string_view word : words) {
    const std::size_t known = names.size();
    if (reading.faces.emplace_back(names.intern(word)) < known) continue;
    if (auto fault = name_fault(word)) return fault;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> name_fault(std::string_view name) {
  if (name.size() > max_name_bytes)
    return fmt::format("the name {} is longer than {} bytes", quote(name), max_name_bytes);
  if (!is_printable(name)) return quote(name) + " has a control code";
  if (name.find('#') != std::string_view::npos)
    return quote(name) + " has a '#', which no name may have";
  return std::nullopt;
}

std::optional<Reading> read_literally(std::string_view text, const std::string& source) {
  constexpr std::size_t longest_line = 1 << 16;
  Reading reading;
  Interner names;
  Lines lines(text);
  Words words;
  while (const auto line = lines.next()) {
    const std::string_view content = line->substr(0, line->find('#'));
    if (content.size() > longest_line) return std::nullopt;
    split(content, " \t", words);
    if (words.empty()) {
      if (starts_with_hex_colors(line->substr(0, longest_line))) return std::nullopt;
    } else if (reading.header_line == 0) {
      const auto shape = shape_of_header(words);
      if (!shape) return std::nullopt;
      reading.shape = *shape;
      reading.header_line = lines.number();
    } else if (words.size() != reading.shape.face_count()) {
      return std::nullopt;
    } else if (const auto fault = add_piece(words, reading, names)) {
      throw InputError(fmt::format("{}:{}: {}", source, lines.number(), *fault));
    } else if (words.front() == "front" && shape_of_header(words) && reading.notes.empty()) {
      reading.notes.push_back(
          fmt::format("line {} repeats the header, and is read as a cube", lines.number()));
    }
  }
  if (reading.faces.empty()) return std::nullopt;
  if (reading.shape.is_cube()) reading.order = pairs_order;
  reading.names = std::move(names).names();
  return reading;
}

}  // namespace insanity::layouts

#include "io/read/header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "insanity/error.hpp"
#include "io/face_order.hpp"
#include "io/read/account.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

bool is_face(std::string_view word) {
  return face_named(word).has_value();
}

std::optional<Header> of_names(Words words, std::size_t line, const Shape& shape) {
  if (std::ranges::count_if(words, is_face) < 3) return std::nullopt;
  Header header{.shape = Shape::cube()};
  std::vector<std::string_view> faces;
  for (std::size_t column = 0; column < words.size(); ++column) {
    if (!is_face(words[column])) continue;
    header.columns.push_back(column);
    faces.push_back(words[column]);
    header.order.push_back(face_named(words[column]).value_or(0));
  }
  // In `top R front G ...`, each face has its color.
  const auto neighbors = [](std::size_t a, std::size_t b) { return a + 1 == b; };
  if (std::ranges::adjacent_find(header.columns, neighbors) == header.columns.end())
    return std::nullopt;
  constexpr std::array<std::uint8_t, 4> around{0, 2, 3, 1};  // Front, back, left and right.
  if (shape.face_count() == 4 && std::ranges::is_permutation(header.order, around)) {
    for (std::uint8_t& face : header.order) face = around[face];
    header.shape = shape;
    return header;
  }
  try {
    order_of_names(faces.size() == 5 && words.size() >= 6 ? words.last(6) : Words(faces),
                   "in the header");
  } catch (const InputError& error) {
    throw Misfit{line, error.what(), 0, true, faces.size()};
  }
  return header;
}

}  // namespace

std::optional<Header> HeaderFinder::find(Words words, std::size_t line, const Shape& shape,
                                         bool above_label) {
  const std::size_t faces = shape.face_count();
  if (words.size() <= 3 && lowercase(words[0]) == "prism" && words.size() > 1 &&
      is_number(words[1]) && words[0].data()[words[0].size()] == ':')
    return Header{
        line, parse_shape(fmt::format("{}", fmt::join(words, " ")), fmt::format("line {}", line))};
  std::optional<Header> header = of_names(words, line, shape);
  if (!header && shape.is_cube()) header = of_initials(words);
  if (!header) header = of_numbers(words, line, shape);
  const bool cornered = words.size() == faces + 1 &&
                        (words[0].empty() || is_any_of(words[0], {"cube", "block", "die", "piece",
                                                                  "id", "index", "name", "no"}));
  if (!header && above_label && (cornered || words.size() == faces) && count_up(words.last(faces)))
    return Header{.line = line};
  if (!header) return header;
  header->line = line;
  header->width = words.size();
  // In `the order is front back ...`, the first words head no columns.
  const std::size_t first = header->columns.front();
  if (words.size() == header->columns.size() ||
      (first > 0 &&
       is_any_of(words[first - 1], {"order", "faces", "columns", "format", "is", "are", "as"})))
    header->columns.clear();
  return header;
}

/// U D F B L R, as cubers write them.
std::optional<Header> HeaderFinder::of_initials(Words words) {
  Header header{};
  for (std::size_t column = 0; column < words.size(); ++column) {
    const auto face = face_of_initial(words[column]);
    if (!face) continue;
    header.columns.push_back(column);
    header.order.push_back(*face);
  }
  if (!std::ranges::is_permutation(header.order, pairs_order)) return std::nullopt;
  // Red and blue start with R and B, and no common color with F, L or U.
  for (const std::size_t column : header.columns) {
    if (is_any_of(words[column], {"f", "l", "u"}) && !stands_alone(words, words[column]))
      return std::nullopt;
  }
  header.shape = Shape::cube();
  return header;
}

/// `Face 1, Face 2, ...` heads the columns, but tells no order.
std::optional<Header> HeaderFinder::of_numbers(Words words, std::size_t line, const Shape& shape) {
  Header header;
  std::vector<std::string_view> labels;
  for (std::size_t column = 0; column < words.size(); ++column) {
    const std::string_view word = words[column];
    if (noun_of(word) != Noun::face &&
        !(word.size() > 5 && is_any_of(word.substr(0, 5), {"color", "colou"})))
      continue;
    header.columns.push_back(column);
    labels.push_back(word);
  }
  if (labels.size() < 3 || !count_up(labels)) return std::nullopt;
  if (noun_of(labels[0]) != Noun::face && !stands_alone(words, labels[0])) return std::nullopt;
  if (labels.size() == shape.face_count()) return header;
  Misfit misfit = wrong_width(line, shape, labels.size(), 0);
  misfit.decisive = true;
  throw std::move(misfit);
}

/// Whether one of a row's words is only on lines that have all of them, in this order.
bool HeaderFinder::stands_alone(Words words, std::string_view word) {
  std::string row = fmt::format("{} {}", fmt::join(words, " "), word);
  if (alone_.contains(row)) return true;
  std::vector<std::string_view> others;
  for (Lines lines(text_); const auto line = lines.next();) {
    split(*line, " \t,;|:\"'()[]", others);
    if (std::ranges::find(others, word) == others.end()) continue;
    auto next = others.begin();
    for (const std::string_view own : words) {
      if (own.empty() || own.find(' ') < own.size()) continue;
      next = std::find(next, others.end(), own);
      if (next == others.end()) return false;
    }
  }
  alone_.insert(std::move(row));
  return true;
}

}  // namespace insanity::reading

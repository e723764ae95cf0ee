#include <algorithm>

#include "io/face_order.hpp"
#include "io/read/collector.hpp"
#include "io/read/readers.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

std::optional<Header> plain_header(Words words, std::size_t line) {
  if (std::ranges::equal(words, Shape::cube().position_names()))
    return Header{line, Shape::cube(), {pairs_order.begin(), pairs_order.end()}};
  if (words.size() > 2 || !words.front().starts_with("prism:")) return std::nullopt;
  const auto sides = parse_number<std::size_t>(words.front().substr(6));
  if (!sides || *sides < 3 || *sides > 12 || (words.size() == 2 && words[1] != "no-flip"))
    return std::nullopt;
  return Header{line, Shape::prism(*sides, words.size() == 1)};
}

bool starts_with_hex_colors(std::string_view comment) {
  std::vector<std::string_view> words;
  split(comment, " \t,;", words);
  return words.size() >= 3 && is_hex_color(words[0]) &&
         (words.size() == 6 || is_hex_color(words[1]));
}

std::optional<Listings> read_literally(std::string_view text, bool headers_repeat) {
  constexpr std::size_t longest_line = 1 << 16;
  std::optional<Collector> collector;
  std::vector<std::string_view> words;
  bool repeated = false;
  bool stray = false;
  std::size_t faces_before = 0;
  Lines lines(text);
  while (const auto line = lines.next()) {
    const std::string_view content = line->substr(0, line->find('#'));
    if (content.size() > longest_line) return std::nullopt;
    split(content, " \t", words);
    if (words.empty() && starts_with_hex_colors(line->substr(0, longest_line))) return std::nullopt;
    if (words.empty()) continue;
    auto header = !collector || headers_repeat ? plain_header(words, lines.number()) : std::nullopt;
    if (header && !line->ends_with(cube_mark)) {
      repeated = collector.has_value();
      stray = stray ||
              (repeated && std::exchange(faces_before, collector->faces()) == collector->faces());
      if (!collector) collector.emplace(Shape::cube(), Collector::Spelling::literal);
      collector->header(std::move(*header));
    } else if (collector && words.size() == collector->shape().face_count()) {
      collector->piece(words, lines.number());
    } else {
      return std::nullopt;
    }
  }
  if (!collector) return std::nullopt;
  // A line of the faces' names is a cube if they are colors too, or if no cubes are under it.
  stray = stray || faces_before == collector->faces();
  if (repeated && collector->shape().is_cube() && (stray || collector->has_color("front"))) {
    auto listings = read_literally(text, false);
    if (listings)
      listings->front().notes.emplace_back("a line repeats the header, and is read as a cube");
    return listings;
  }
  if (collector->faces() == 0) return std::nullopt;
  return std::move(*collector).finish();
}

}  // namespace

std::optional<Listings> read_plain(std::string_view text) {
  return read_literally(text, true);
}

}  // namespace insanity::reading

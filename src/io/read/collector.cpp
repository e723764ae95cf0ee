#include "io/read/collector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/face_order.hpp"
#include "io/read/account.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {

void Collector::piece(Words names, std::size_t line, std::string_view label) {
  add(names, line, label, false);
}

void Collector::oriented_piece(Words names, std::size_t line, std::string_view label) {
  add(names, line, label, true);
}

void Collector::numbered_piece(Words words, std::size_t line) {
  const auto number = ordinal(words.front());
  const bool starts =
      number <= 1 && (!open_ || (number == first_ordinal_ && number < last_ordinal_));
  if (!number || noun_of(words.front()) >= Noun::puzzle ||
      !(starts || last_ordinal_ == *number - 1))
    throw wrong_width(line, shape_, words.size(), faces());
  add(words.subspan(1), line, words.front(), false);
}

void Collector::add(Words names, std::size_t line, std::string_view label, bool oriented) {
  const auto number = label.empty() ? std::nullopt : ordinal(label);
  if (number && number <= 1 && number == first_ordinal_ && number < last_ordinal_) end_puzzle();
  last_ordinal_ = number;
  if (!std::exchange(open_, true)) {
    blocks_.push_back({faces(), faces(), line, line, shape_, header_, std::exchange(asides_, {})});
    if (oriented && header_.order.empty())
      blocks_.back().header = {line, shape_, {pairs_order.begin(), pairs_order.end()}};
    first_ordinal_ = number;
  }
  Block& block = blocks_.back();
  if (header_.order.empty() && oriented == block.header.order.empty())
    throw Misfit{line, "some cubes name their faces, and some do not", faces()};
  if (block.end - block.first == max_cubes * names.size())
    throw Misfit{line, "a puzzle has at most " + count_of(max_cubes, "cube"), faces(), true};
  for (const std::string_view name : names) names_.prefetch(name);
  faces_.resize(block.end + names.size());
  for (std::size_t at = 0; at < names.size(); ++at) {
    const std::size_t position = oriented || header_.order.empty() ? at : header_.order[at];
    if (names[at].empty()) {
      const std::string face = block.header.order.empty()
                                   ? fmt::format("color {}", at + 1)
                                   : shape_.position_names()[position] + " color";
      const std::size_t piece = ((block.end - block.first) / names.size()) + 1;
      throw Misfit{line, fmt::format("{} {} has no {}", noun(), piece, face), faces(), true};
    }
    faces_[block.end + position] = color_named(names[at], line);
  }
  block.end = faces();
  block.last_line = line;
}

Color Collector::color_named(std::string_view name, std::size_t line) {
  const bool loose = spelling_ == Spelling::loose;
  std::string cleaned;
  if (loose && std::ranges::any_of(name, [](char c) { return c <= '#' || c > '~'; })) {
    cleaned = made_plain(name.substr(is_hex_color(name) ? 1 : 0));
    std::ranges::replace_if(
        cleaned, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }, '_');
    name = cleaned;
  }
  const std::size_t known = names_.size();
  const Color color = names_.intern(name);
  if (color < known) return color;
  if (const auto fault = name_fault(name)) throw Misfit{line, *fault, faces()};
  if (loose && (name.empty() || name == "null" || name == "None" || name == "NaN"))
    throw Misfit{line, quote(name) + " stands for a missing color", faces(), true};
  if (loose && header_.order.empty() && face_named(name)) {
    throw Misfit{line, quote(name) + " is a face, and can be a color only under a header",
                 faces() - shape_.face_count()};
  }
  return color;
}

void Collector::header(Header header) {
  if (header_.line == 0 && faces() > 0 && !parted_ && !header.order.empty())
    throw Misfit{header.line, "a header must come before the cubes", SIZE_MAX, true};
  header_ = std::move(header);
  shape_ = header_.shape.value_or(shape_);
  open_ = false;
}

void Collector::aside(Words words, std::size_t line) {
  asides_.push_back({{words.begin(), words.end()}, line});
  open_ = false;
}

void Collector::end_puzzle() {
  open_ = false;
  parted_ = true;
}

void Collector::puzzle_name(std::string_view name) {
  if (name != puzzle_name_) end_puzzle();
  puzzle_name_ = name;
}

void Collector::gap() {
  if (open_ && (blocks_.back().gaps.empty() || blocks_.back().gaps.back() != faces()))
    blocks_.back().gaps.push_back(faces());
}

Listings Collector::finish(Guesses guesses) && {
  if (blocks_.empty()) {
    if (asides_.empty()) throw Misfit{0, "there are no cubes in it"};
    const Aside& typical = asides_[asides_.size() / 2];
    const auto first = std::ranges::find(asides_, typical.words.size(),
                                         [](const Aside& aside) { return aside.words.size(); });
    throw wrong_width(first->line, shape_, first->words.size(), 0);
  }
  std::ranges::move(asides_, std::back_inserter(blocks_.back().asides));
  return account_for({std::move(faces_), std::move(names_).names(), std::move(blocks_), guesses,
                      spelling_ == Spelling::literal, parted_});
}

}  // namespace insanity::reading

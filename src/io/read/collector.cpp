#include "io/read/collector.hpp"

#include <fmt/format.h>

#include <ranges>

namespace insanity::reading {
namespace {

/// The number in `4`, `n = 4` or `4 cubes`.
std::optional<std::size_t> count_in(std::string_view text) {
  Texts words = words_of(text);
  std::erase_if(words, [](auto word) { return is_any_of(word, "n cubes prisms count size"); });
  return words.size() == 1 ? parse_number<std::size_t>(words[0]) : std::nullopt;
}

}  // namespace

Collector::Collector(const ReadOptions& options)
    : options_(options), shape_(options.shape.value_or(Shape::cube())), open_{shape_, ""} {
  if (options.faces.empty()) return;
  std::ranges::copy(parse_face_order(options.faces), std::back_inserter(given_));
}

void Collector::header(Header header) {
  const auto contradiction = [&](const auto& in_file, auto option, const auto& value) {
    return Misfit{header.line, fmt::format("the file says '{}', but {} says '{}'", in_file,
                                           mention(option), value)};
  };
  shape_ = header.shape.value_or(shape_);
  if (options_.shape && *options_.shape != shape_)
    throw contradiction(shape_.name(), "shape", options_.shape->name());
  if (!options_.shared && !given_.empty() && !header.order.empty() && header.order != given_)
    throw contradiction(describe(header.order), "faces", describe(given_));
  header_ = std::move(header);
  parted_ = true;
}

void Collector::row(Words cells, std::size_t line, const Header& header, std::string_view label) {
  const bool unnoted = header.noted && !header.order.empty() && cells.size() + 1 == header.width;
  if (cells.size() != header.width && !unnoted)
    throw Misfit{line, fmt::format("this row {} a cell: it has {}, and the header {}",
                                   cells.size() < header.width ? "lacks" : "adds", cells.size(),
                                   header.width)};
  if (header.puzzle_column < cells.size() && !cells[header.puzzle_column].empty() &&
      cells[header.puzzle_column] != puzzle_cell_)
    title(puzzle_cell_ = cells[header.puzzle_column]);
  Texts names(header.columns.size());
  std::ranges::transform(header.columns, names.begin(), [&](auto column) { return cells[column]; });
  if (header.label_column < cells.size()) label = cells[header.label_column];
  piece(names, line, {}, label, header.order);
  if (unnoted) open_.unnoted.push_back(open_.faces.size() - names.size() + header.order.back());
}

void Collector::piece(Words names, std::size_t line, const Style& style, std::string_view label,
                      const Order& own) {
  if (!own.empty() && !std::ranges::is_permutation(own, std::views::iota(0UL, names.size())))
    throw Misfit{line, "this does not name each face of the piece once"};
  if (is_any_of(label.empty() ? names[0] : label, "total totals sum colors") && !header_.plain)
    throw Misfit{line, "this may be a piece or a summary; take it out, or rename it"};
  if (face_named(label) || noun_of(label) == Noun::face)
    throw Misfit{line, "this row is of one face; use " + mention("layout", "columns")};
  const auto number = label.empty() ? std::nullopt : ordinal(label);
  if (number && number <= 1 && number == first_number_ && number < last_number_ && style == style_)
    parted_ = true;
  check_style(names, line, style, label);
  const Order& told = own.empty() ? header_.order : own;
  if (told.size() == pairs_order.size() && !shape_.is_cube())
    throw Misfit{line, "the faces of a cube are named, but the shape is a prism"};
  const Order& order = told.empty() && shape_.is_cube() ? given_ : told;
  if (std::exchange(parted_, false)) {
    close();
    open_ = {shape_, std::exchange(name_, "")};
    if (!order.empty()) open_.told = Listing::Told::by_option;
    if (!told.empty()) open_.told = Listing::Told::by_file;
    open_.literal = header_.plain;
    above_ = std::exchange(asides_, {});
    headed_ = header_.line > 0 || !own.empty();
    style_ = style;
    first_number_ = number;
  } else if (told.empty() == (open_.told == Listing::Told::by_file)) {
    throw Misfit{line, "some cubes name their faces, and some do not"};
  } else if (after_gap_) {
    gaps_.push_back(line);
  }
  after_gap_ = false;
  last_number_ = number;
  if (open_.pieces() == max_cubes)
    throw Misfit{line, "a puzzle has at most " + count_of(max_cubes, "cube")};
  open_.lines.push_back(line);
  for (const std::string_view name : names) names_.prefetch(name);
  const std::size_t first = open_.faces.size();
  open_.faces.resize(first + names.size());
  for (std::size_t at = 0; at < names.size(); ++at)
    open_.faces[first + (order.empty() ? at : order[at])] = names_.intern(names[at]);
}

/// A row's bare number is told from a color only by counting up, as those of all other rows do.
void Collector::check_style(Words names, std::size_t line, const Style& style,
                            std::string_view label) const {
  const std::size_t number = ordinal(label).value_or(0);
  const bool counts = !style.numbered || (parted_ ? number <= 1 : last_number_ == number - 1);
  if (counts && (parted_ || style == style_)) return;
  const std::size_t width = names.size();
  if (parted_) throw wrong_width(width + 1, line);
  if (style == style_)
    throw Misfit{line, "the rows are numbered, but this one's number is not the next"};
  // With one row to go by, it is a header or else the numbers that tell which of two is broken.
  const bool second = open_.pieces() == 1;
  const bool headed = header_.width > 0;
  if (style.numbered && !style_.numbered) {
    const bool lost =
        second && !headed && number - 1 <= 1 && ordinal(names_.names()[0]) == number - 1;
    throw lost ? wrong_width(width - 1, open_.lines[0]) : wrong_width(width + 1, line);
  }
  if (style_.numbered && !style.numbered) {
    const bool lost = !second || (!headed && ordinal(names[0]) == last_number_.value_or(0) + 1);
    throw lost ? wrong_width(width - 1, line) : wrong_width(width + 1, open_.lines[0]);
  }
  throw Misfit{line, fmt::format("this piece is not written like line {}", open_.lines[0])};
}

Misfit Collector::wrong_width(std::size_t width, std::size_t line) const {
  const std::string cause =
      fmt::format("a {} has {} colors, but this row has {}", shape_.is_cube() ? "cube" : "prism",
                  shape_.face_count(), width);
  return {line, cause, open_.pieces() == 0 ? width : 0};
}

Misfit Collector::broken(const Aside& aside) const {
  std::string_view text = aside.text;
  if (words_of(text).size() < 2 && text.find_first_of("[]{}") < text.size())
    return {aside.line, "program source is not read; write the list as JSON, or a piece a line"};
  take_label(text);
  Texts words = parts_of(text);
  if (words.size() <= 3) words = words_of(text);
  if (style_.numbered && words.size() > 1 && ordinal(words[0])) words.erase(words.begin());
  if (style_.lettered && words.size() == 1) words = graphemes(words[0]);
  Misfit misfit = wrong_width(words.size(), aside.line);
  if (options_.layout != FileLayout::rows) return {aside.line, "no whole piece starts here"};
  if (words.size() == shape_.face_count()) misfit.cause = "this is in no layout that is read";
  if (std::ranges::none_of(words, [&](auto word) { return has_color(word); }))
    misfit.cause += title_advice(open_.pieces() == 0);
  return misfit;
}

void Collector::aside(std::string_view text, std::size_t line, bool above_header) {
  asides_.push_back({std::string(trimmed(text, " \t#/*=-:,;|\"")), line, above_header});
  check_title(asides_.back());
  // If the first puzzle has no count, a lone number is what is left of a piece.
  if (is_number(text) && open_.pieces() > 0 && above_.empty()) throw broken(asides_.back());
  if (open_.pieces() == 1 && above_.empty() && !headed_) {
    if (parts_of(text).size() + 1 == shape_.face_count()) throw broken(asides_.back());
    throw Misfit{open_.lines[0], in_doubt("this may be a title", shape_)};
  }
  if (asides_.size() > most_titles) throw broken(asides_[0]);
  title(count_in(text) ? name_ : asides_.back().text);
}

/// A title has a real word, no color but perhaps one number, and not about a piece's length.
void Collector::check_title(const Aside& aside) const {
  if (count_in(aside.text)) return;
  const Texts words = words_of(aside.text);
  const auto known = [&](std::string_view name) { return has_color(name); };
  const auto is_color = [&](std::string_view word) {
    const std::size_t letters = style_.lettered ? std::ranges::count_if(graphemes(word), known) : 0;
    return has_color(word) || (letters > 1 && 2 * letters >= graphemes(word).size());
  };
  const std::size_t colors = std::ranges::count_if(words, is_color);
  if (aside.above_header) {
    if (colors < 3 || 2 * colors <= words.size()) return;
    throw Misfit{aside.line, "this looks like a piece, but is above the header"};
  }
  if (announces_puzzle(aside.text) && colors <= 1) return;
  const auto is_real = [](auto word) { return word.size() > 1 && !ordinal(word) && word[0] > '@'; };
  const auto is_named = [&](auto word) { return is_color(word) && !is_number(word); };
  const Texts parts = parts_of(aside.text);
  const std::size_t width = style_.lettered && words.size() == 1 ? words[0].size() : parts.size();
  if (words.empty() || !is_real(words[0]) || noun_of(words[0]) == Noun::piece || colors > 1 ||
      face_named(words[0]) || std::ranges::any_of(words, is_named) || has_color(parts[0]) ||
      (width > 3 && width + 1 >= shape_.face_count() && width <= shape_.face_count() + 1))
    throw broken(aside);
}

void Collector::close() {
  if (open_.pieces() == 0) return;
  for (const Aside& aside : above_) check_title(aside);
  for (const Aside& aside : above_) {
    const auto count = count_in(aside.text);
    if (count && count != open_.pieces())
      throw Misfit{aside.line, fmt::format("the count says {}, not {}", *count, open_.pieces())};
    headed_ = headed_ || count;
  }
  open_.names = std::exchange(names_, {}).names();
  settle_names(open_);
  if (!vouched_) raise_doubts(open_, !headed_ && !style_.labeled && !style_.numbered);
  const std::size_t pieces = open_.pieces();
  if (!gaps_.empty() && gaps_.size() + 1 < pieces && open_.names.size() < pieces)
    throw Misfit{gaps_[0], "another puzzle may start here; give it a title, or close the gap"};
  gaps_.clear();
  vouched_ = false;
  closed_.push_back(std::move(open_));
}

std::vector<Listing> Collector::finish() {
  parted_ = false;
  // A line after the last piece may be all that is left of another, and so is no title.
  if (!asides_.empty() && !asides_.back().above_header)
    throw broken(asides_[open_.pieces() > 0 ? 0 : asides_.size() - 1]);
  if (open_.pieces() == 0) throw Misfit{0, "there are no cubes in it"};
  close();
  return std::move(closed_);
}

}  // namespace insanity::reading

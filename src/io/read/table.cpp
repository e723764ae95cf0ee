#include <fmt/format.h>

#include <algorithm>

#include "io/read/account.hpp"
#include "io/read/csv.hpp"
#include "io/read/header.hpp"
#include "io/read/readers.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

/// Whether an unquoted cell has more than a name, as in `1. R`, `Cube 1: R`, `(R` or `R // mine`.
bool is_free_text(std::string_view cell, bool first) {
  const auto plain = [](char c) {
    return c >= '0' && c <= 'z' && c != ':' && c != '=' && c != '[' && c != ']';
  };
  if (std::ranges::all_of(cell, plain)) return false;
  const std::string_view word = cell.substr(0, cell.find(' '));
  const bool labeled = first && (cell.find(',') < cell.size() ||
                                 (word != cell && (word[0] <= '9' || noun_of(word) != Noun::none)));
  return labeled || cell.find_first_of(":=[]{}<>;|\t") < cell.size() ||
         cell.find(" //") < cell.size() || cell.starts_with('(') ||
         std::ranges::count(cell, '(') != std::ranges::count(cell, ')');
}

/// Reads a table with a piece in each row. Other rows have at most two cells, and are asides.
class TableReader {
 public:
  TableReader(std::string_view text, char delimiter, const Shape& shape)
      : lines_(text), delimiter_(delimiter), finder_(text), collector_(shape) {}

  std::optional<Listings> read() && {
    while (const auto line = lines_.next()) {
      line_ = lines_.number();
      if (!add_record(*line)) return std::nullopt;
    }
    // One row alone may as well be a list of pieces.
    if (collector_.faces() <= (headed_ ? 0 : collector_.shape().face_count())) return std::nullopt;
    return std::move(collector_).finish({.rows = true, .blanks = true});
  }

 private:
  bool add_record(std::string_view record) {
    const std::string_view start = trimmed(record, " \t");
    const std::string_view first = trimmed(start.substr(0, start.find(delimiter_)), " ");
    const bool hashed =
        start.starts_with('#') && !is_hex_color(first) && (first != "#" || start == "#");
    // `#N/A` or `#3` may start a row, which free text looks into.
    if (hashed && start.size() > 1 && start[1] != ' ' && first != start) return false;
    if (hashed || start.starts_with("//")) {
      split(start, " \t#/:", cells_);
      if (cells_.size() >= 2 && noun_of(cells_[0]) == Noun::puzzle && ordinal(cells_[1]))
        collector_.end_puzzle();
      return true;
    }
    // A quoted cell may run over several lines.
    for (auto quotes = std::ranges::count(record, '"'); quotes % 2 != 0;) {
      const auto more = lines_.next();
      if (!more) return false;
      quotes += std::ranges::count(*more, '"');
      record = {record.begin(), more->end()};
    }
    if (!split_record(record, delimiter_, storage_)) return false;
    quoted_ = record.find('"') < record.size();
    cells_.clear();
    for (const std::string& cell : storage_)
      cells_.push_back(trimmed(cell, quoted_ ? " " : " \t*`'."));
    // Markdown has a rule under the header, and a bar at each end of a row.
    if (delimiter_ == '|' && trimmed(record, " |:-+=").empty() && !start.empty()) return true;
    if (delimiter_ == '|' && start.starts_with('|')) cells_.erase(cells_.begin());
    const auto filled = std::ranges::count_if(cells_, [](auto cell) { return !cell.empty(); });
    if (filled == 0) collector_.gap();
    if (filled == 0) return true;
    // A header's cells are bare names, unlike those of `order: front, back, ...`.
    if (!headed_ && !quoted_ && record.find_first_of(":=[{") < record.size() && filled > 2 &&
        !numbered_ && is_free_text(cells_[0], false))
      return false;
    if (filled > 2) return add_header() || add_row();
    split(record, " \t,;|:=\"#", cells_);
    if (cells_.empty() || noun_of(cells_[0]) == Noun::piece ||
        ++asides_ > most_asides + collector_.faces())
      return false;
    collector_.aside(cells_, line_);
    return true;
  }

  bool add_header() {
    Words cells = cells_;
    while (cells.back().empty()) cells = cells.first(cells.size() - 1);
    const bool cornered = cells.size() > collector_.shape().face_count() && !is_number(cells[0]);
    auto header = finder_.find(cells, line_, collector_.shape(), cornered);
    if (!header) return false;
    const auto column = [&](Noun noun) {
      const auto names_it = [&](std::string_view cell) {
        const std::string_view word = cell.substr(0, cell.find_first_of(" _"));
        return noun_of(word) == noun ||
               (noun == Noun::piece && is_any_of(cell, {"", "id", "#", "no"}));
      };
      const auto found = std::ranges::find_if(cells, names_it);
      return found == cells.end() ? SIZE_MAX : static_cast<std::size_t>(found - cells.begin());
    };
    label_column_ = column(Noun::piece);
    puzzle_column_ = column(Noun::puzzle);
    headed_ = header->width > 0;
    collector_.header(std::move(*header));
    return true;
  }

  bool add_row() {
    const Header& header = collector_.header();
    const std::size_t faces = collector_.shape().face_count();
    const auto cell = [&](std::size_t column) {
      return column < cells_.size() ? cells_[column] : "";
    };
    while (cells_.size() > header.width && cells_.back().empty()) cells_.pop_back();
    while (!headed_ && cells_.front().empty()) cells_.erase(cells_.begin());
    const std::size_t needed = header.columns.empty() ? faces : header.columns.back() + 1;
    const bool numbered = header.columns.empty() && cells_.size() == faces + 1;
    if (!numbered && (cells_.size() < needed || cells_.size() > std::max(header.width, faces))) {
      if (!headed_) return false;
      throw Misfit{line_,
                   fmt::format("this row has {}, but the header has {}",
                               count_of(cells_.size(), "cell"), header.width),
                   collector_.faces() + 1};
    }
    names_.clear();
    for (const std::size_t column : header.columns) names_.push_back(cells_[column]);
    if (header.columns.empty()) names_ = cells_;
    for (std::size_t at = numbered ? 1 : 0; at < names_.size(); ++at) {
      if (!quoted_ && is_free_text(names_[at], at == 0 && header.columns.empty())) return false;
      if (!headed_ && (names_[at].empty() || noun_of(names_[at]) == Noun::piece)) return false;
    }
    // Without a header, a row that lost a color looks like one without a number.
    if (!headed_ && std::exchange(numbered_, numbered) == !numbered) return false;
    collector_.puzzle_name(cell(puzzle_column_));
    if (numbered) collector_.numbered_piece(names_, line_);
    if (!numbered) collector_.piece(names_, line_, cell(label_column_));
    return true;
  }

  /// With more asides than this and few pieces, the delimiter is not the text's.
  static constexpr std::size_t most_asides = 20;

  Lines lines_;
  char delimiter_;
  HeaderFinder finder_;
  Collector collector_;
  std::size_t line_ = 0;
  std::size_t asides_ = 0;
  std::size_t label_column_ = SIZE_MAX;
  std::size_t puzzle_column_ = SIZE_MAX;
  bool headed_ = false;
  bool quoted_ = false;
  std::optional<bool> numbered_;
  std::vector<std::string> storage_;
  std::vector<std::string_view> cells_, names_;
};

}  // namespace

std::optional<Listings> read_table(std::string_view text, const Shape& shape) {
  for (const char delimiter : {'\t', ';', '|', ','}) {
    if (text.find(delimiter) == std::string_view::npos) continue;
    if (auto listings = TableReader(text, delimiter, shape).read()) return listings;
  }
  return std::nullopt;
}

}  // namespace insanity::reading

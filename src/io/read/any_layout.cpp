#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "insanity/error.hpp"
#include "io/read/brackets.hpp"
#include "io/read/header.hpp"
#include "io/read/plausibility.hpp"
#include "io/read/side_by_side.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

bool is_digit(const Token& token) {
  return token.text.front() >= '0' && token.text.front() <= '9';
}

/// Whether rows of letters come from equally many numbers, of unequal lengths.
bool is_table_of_numbers(Rows rows) {
  const auto alike = [&](const Row& row) {
    return row.words == rows.front().words && std::ranges::all_of(row.tokens, is_digit);
  };
  return std::ranges::all_of(rows, alike) && std::ranges::any_of(rows, &Row::uneven);
}

class Chooser {
 public:
  Chooser(Sheet& sheet, Shape shape, std::string source)
      : sheet_(sheet), shape_(std::move(shape)), source_(std::move(source)) {}

  Reading choose() && {
    for (const Splitting splitting :
         {Splitting::words, Splitting::fields, Splitting::hyphens, Splitting::letters}) {
      attempt([&] { try_splitting(splitting); });
      if (settled_) return std::move(readings_.back());
    }
    if (readings_.empty()) throw std::move(furthest_);
    const auto tight = [](const Reading& reading) {
      return reading.names.size() == reading.pieces();
    };
    if (std::ranges::any_of(readings_, tight)) std::erase_if(readings_, std::not_fn(tight));
    if (readings_.size() == 1) return std::move(readings_.front());
    const auto size = [](const Reading& reading) {
      return fmt::format("{} in {}", count_of(reading.pieces(), "cube"),
                         count_of(reading.names.size(), "color"));
    };
    throw Misfit{
        first_line_,
        fmt::format("this can be read as {} or as {}; write a cube a line, under the header '{}'",
                    size(readings_[0]), size(readings_[1]), header_of(shape_))};
  }

 private:
  template <typename Step>
  void attempt(const Step& step) {
    try {
      step();
    } catch (Misfit& misfit) {
      if (misfit.decisive) throw;
      if (keep_misfit_ && furthest_.line != 0) return;
      if (!misfit.cause.empty() && (furthest_.line == 0 || misfit.progress > furthest_.progress))
        furthest_ = std::move(misfit);
    }
  }

  /// Headers are words, so for the finer splittings they are taken out by their lines.
  std::vector<Row> rows_for(Splitting splitting) {
    std::vector<Row> rows = sheet_.rows(splitting);
    std::erase_if(rows, [&](const Row& row) { return header_lines_.contains(row.line); });
    rows = resolve_brackets(std::move(rows), shape_.face_count());
    if (splitting == Splitting::letters) return stack_columns(std::move(rows), shape_.face_count());
    std::set<std::size_t> lines;
    for (const Row& row : std::span(rows).first(std::min<std::size_t>(rows.size(), 8))) {
      if (!row.listed) lines.insert(row.line);
    }
    Header header = take_header(rows, source_);
    for (const Row& row : std::span(rows).first(std::min<std::size_t>(rows.size(), 8)))
      lines.erase(row.line);
    header_lines_.merge(lines);
    if (header.line != 0) header_ = std::move(header);
    if (header_.shape) shape_ = *header_.shape;
    keep_face_columns(rows, header_);
    return stack_columns(std::move(rows), shape_.face_count());
  }

  void try_splitting(Splitting splitting) {
    const std::vector<Row> rows = rows_for(splitting);
    if (rows.empty()) return;
    first_line_ = rows.front().line;
    const std::size_t faces = shape_.face_count();
    const bool lettered = splitting == Splitting::letters;
    keep_misfit_ = lettered && is_table_of_numbers(rows);
    attempt([&] {
      Arranged arranged = piece_a_row(rows, faces, header_.named_column);
      // Three numbers of two digits are more likely a prism than three pairs.
      if (lettered && std::ranges::all_of(arranged.faces, is_digit)) {
        arranged.doubtful =
            arranged.faces[faces - 1].column != arranged.faces[0].column + faces - 1;
      }
      add(arranged, splitting);
      settled_ = !lettered && arranged.faces.size() > faces;
    });
    if (settled_) return;
    attempt([&] { add(single_row(rows, faces), splitting); });
    if (!lettered) attempt([&] { add(several_rows_a_piece(rows, faces, 1), splitting); });
    if (!shape_.is_cube()) return;
    attempt([&] {
      Arranged arranged = several_rows_a_piece(rows, faces, 2);
      arranged.doubtful = lettered;
      add(arranged, splitting);
    });
    if (header_.order) return;
    attempt([&] { add(keyed_by_face(rows), splitting); });
    attempt([&] { add(nets(rows), splitting); });
    attempt([&] { add(nets(stack_nets(rows)), splitting); });
  }

  void add(const Arranged& arranged, Splitting splitting) {
    const auto face = std::ranges::find_if(
        arranged.faces, [](const Token& token) { return face_named(token.text).has_value(); });
    if (face != arranged.faces.end() && !header_.order) {
      throw Misfit{face->line,
                   fmt::format("{} is a face, and can be a color only under the header '{}'",
                               quote(face->text), header_of(shape_))};
    }
    if (header_.line > arranged.faces.front().line &&
        std::ranges::find(arranged.faces, header_.line, &Token::line) == arranged.faces.end() &&
        header_.line < arranged.faces.back().line) {
      throw Misfit{header_.line, "a header must come before the cubes", SIZE_MAX};
    }
    Reading reading = make_reading(arranged, shape_, splitting, header_.line != 0);
    reading.order = arranged.oriented ? pairs_order : header_.order;
    reading.header_line = arranged.oriented ? arranged.faces.front().line : header_.line;
    const auto same = [&](const Reading& other) {
      return other.faces == reading.faces && other.order == reading.order;
    };
    const auto earlier = std::ranges::find_if(readings_, same);
    if (earlier == readings_.end()) {
      readings_.push_back(std::move(reading));
    } else {
      std::swap(*earlier, readings_.back());
    }
  }

  Sheet& sheet_;
  Shape shape_;
  std::string source_;
  Header header_;
  std::set<std::size_t> header_lines_;
  std::size_t first_line_ = 1;
  std::vector<Reading> readings_;
  /// Several rows of one cube each are not read in any other way.
  bool settled_ = false;
  Misfit furthest_;
  /// Whether the present splitting is too unlikely to explain a failure.
  bool keep_misfit_ = false;
};

}  // namespace

Reading read_any_layout(std::string text, const Shape& shape, const std::string& source) {
  try {
    Sheet sheet(std::move(text));
    return Chooser(sheet, shape, source).choose();
  } catch (const Misfit& misfit) {
    if (misfit.line == 0) throw InputError(source + ": there are no cubes in it");
    throw InputError(fmt::format("{}:{}: {}", source, misfit.line, misfit.cause));
  }
}

}  // namespace insanity::layouts

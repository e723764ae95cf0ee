#include "io/read/plausibility.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/interner.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

bool is_number(std::string_view word) {
  return word.find_first_not_of("0123456789") == std::string_view::npos;
}

class Judge {
 public:
  Judge(const Arranged& arranged, const Shape& shape, Splitting splitting)
      : arranged_(arranged), splitting_(splitting), reading_{.shape = shape} {
    if (arranged.faces.size() > max_cubes * shape.face_count()) {
      throw Misfit{arranged.faces.back().line,
                   fmt::format("a puzzle has at most {}", count_of(max_cubes, "cube")), SIZE_MAX};
    }
    name_colors();
    merge_spellings();
    for (const Color color : reading_.faces) ++uses_[color];
  }

  Reading check(bool has_header) && {
    bool counted = false;
    for (const Row* row : arranged_.margins) counted = check_margin(*row) || counted;
    if (!has_header && !arranged_.oriented) {
      check_end_piece(0);
      check_end_piece(reading_.pieces() - 1);
      check_first_column();
    }
    // Blanks inside a name that is used once more likely part a label from a color.
    const bool doubtful = arranged_.doubtful || std::ranges::any_of(spaced_, [&](Color color) {
                            return uses_[color] == 1 && !has_header;
                          });
    if (doubtful && !counted && !tight()) {
      fail(arranged_.faces.front().line,
           fmt::format("this could be {} in {}, but its layout is unclear; write a cube a line, "
                       "with blanks between the colors, or name the shape of prisms with --shape",
                       count_of(reading_.pieces(), "cube"), count_of(colors(), "color")),
           1);
    }
    return std::move(reading_);
  }

 private:
  [[noreturn]] void fail(std::size_t line, std::string cause, std::size_t progress = 0) const {
    throw Misfit{line, std::move(cause), progress != 0 ? progress : reading_.faces.size()};
  }

  [[noreturn]] void fail_as_ambiguous(std::size_t line, std::string_view doubt) const {
    throw Misfit{.line = line,
                 .cause = fmt::format(
                     "{}; if it is a cube as it stands, start the file with the header '{}'", doubt,
                     header_of(reading_.shape)),
                 .progress = reading_.faces.size(),
                 .decisive = splitting_ == Splitting::words && !arranged_.doubtful};
  }

  [[nodiscard]] std::size_t colors() const { return reading_.names.size(); }
  [[nodiscard]] bool tight() const { return colors() == reading_.pieces(); }

  void name_colors() {
    Interner names;
    for (const Token& token : arranged_.faces) {
      const std::size_t known = names.size();
      std::string name(token.text);
      const bool spaced = name.find(' ') != std::string::npos;
      std::ranges::replace(name, ' ', '_');
      if (reading_.faces.emplace_back(names.intern(name)) < known) continue;
      if (const auto fault = name_fault(name)) fail(token.line, *fault, arranged_.faces.size());
      if (name == "null" || name == "None" || name == "NaN") {
        throw Misfit{.line = token.line,
                     .cause = quote(name) + " stands for a missing color",
                     .decisive = true};
      }
      if (spaced) spaced_.push_back(reading_.faces.back());
    }
    reading_.names = std::move(names).names();
  }

  /// `Red` and `RED` are one color, unless case is what makes the colors as many as the pieces.
  void merge_spellings() {
    const bool keep_case = tight();
    std::vector<std::string> first_spellings;
    std::vector<Color> merged;
    for (const std::string& name : reading_.names) {
      const Color color = folded_.intern(fold_case(name));
      merged.push_back(color);
      if (color == first_spellings.size()) {
        first_spellings.push_back(name);
      } else if (!keep_case && reading_.notes.empty()) {
        reading_.notes.push_back(
            fmt::format("names that differ only in case, such as {} and {}, are read as one color",
                        quote(first_spellings[color]), quote(name)));
      }
    }
    if (!keep_case) {
      for (Color& color : reading_.faces) color = merged[color];
      for (Color& color : spaced_) color = merged[color];
      reading_.names = std::move(first_spellings);
    }
    uses_.resize(colors());
  }

  [[nodiscard]] bool is_color(const Token& token) const {
    return folded_.contains(fold_case(token.text));
  }

  /// The number in `4`, `n = 4`, `4 cubes`, or `4 4` for cubes and colors.
  [[nodiscard]] std::optional<std::string> count_in(const Row& row) const {
    if (row.line > arranged_.faces.front().line && row.tokens.size() > 1) return std::nullopt;
    std::vector<std::string> numbers;
    std::string words;
    for (std::size_t end = 0; const Token& token : row.tokens) {
      if (!is_number(token.text)) {
        words += lowercase(token.text);
      } else if (lettered_ && !numbers.empty() && token.column == end) {
        numbers.back() += token.text;
      } else {
        numbers.emplace_back(token.text);
      }
      end = token.column + 1U;
    }
    const std::set<std::string> nouns{"",      "n",    "cubes",         "prisms",
                                      "count", "size", "numberofcubes", "cubescolors"};
    if (numbers.empty() || !nouns.contains(words)) return std::nullopt;
    const bool with_colors =
        numbers.size() == 2 && (numbers[1] == std::to_string(colors()) ||
                                numbers[1] == std::to_string(reading_.shape.face_count()));
    return numbers.size() == 1 || with_colors ? std::optional(numbers.front()) : std::nullopt;
  }

  /// Returns true for a count line.
  bool check_margin(const Row& row) {
    if (const auto count = row.listed || row.runs_across() ? std::nullopt : count_in(row)) {
      if (parse_number<std::size_t>(*count) == reading_.pieces()) return true;
      fail(row.line,
           fmt::format("the count says {}, but there are {}; mend the count, or take it out",
                       quote(*count), count_of(reading_.pieces(), "cube")));
    }
    std::vector<std::string_view> numbers;
    for (const Token& token : row.tokens) {
      if (is_number(token.text) || row.tokens.size() == reading_.pieces())
        numbers.push_back(token.text);
    }
    const bool heads_columns =
        arranged_.oriented && numbers.size() + (row.labeled ? 1 : 0) == reading_.pieces();
    if (heads_columns && row.line < arranged_.faces.front().line &&
        (row.labeled || count_up(numbers)))
      return false;
    if (could_be_piece(row)) {
      if (!lettered_ && row.tokens.size() == reading_.shape.face_count())
        fail(row.line,
             "this row has no label, unlike the others; if it is a title, start it with '# '");
      fail(
          row.line,
          fmt::format(
              "this row has {}, not the {} colors of a piece; if it is a title, start it with '# '",
              count_of(row.tokens.size(), lettered_ ? "letter" : "word"),
              reading_.shape.face_count()));
    }
    const bool told = std::exchange(last_title_, row.line) == row.line;
    if (!told && reading_.notes.size() < 5) {
      reading_.notes.push_back(fmt::format("line {} is taken for a title", row.line));
    }
    return false;
  }

  [[nodiscard]] bool could_be_piece(const Row& row) const {
    const std::size_t words = row.tokens.size();
    const auto known = static_cast<std::size_t>(
        std::ranges::count_if(row.tokens, [&](const Token& token) { return is_color(token); }));
    const bool has_setting = std::ranges::find(row.tokens, '?', &Token::kind) != row.tokens.end();
    if (row.listed && (has_setting || 2 * known >= words)) return true;
    const std::size_t faces = reading_.shape.face_count();
    const std::size_t whole_words = lettered_ ? row.words : words;
    if (whole_words + 2 >= faces && whole_words <= faces + 2 && !tight()) return true;
    if (lettered_) return 2 * known > words || (words <= 2 && known > 0);
    const bool worded = std::ranges::any_of(row.tokens, [&](const Token& token) {
      return token.text.size() > 1 && !is_number(token.text) && !is_color(token);
    });
    // A whole cube in another layout, such as `RGBWRR` among rows of letters.
    std::size_t letters = 0;
    std::size_t known_letters = 0;
    for (const Token& token : row.tokens) {
      letters += token.text.size();
      for (const char letter : token.text)
        known_letters += is_color({.text = {&letter, 1}}) ? 1 : 0;
    }
    if (known_letters + 1 >= faces && letters <= (2 * faces) && 2 * known_letters > letters)
      return true;
    return !worded || known >= 3 || 2 * known > words;
  }

  /// A title of six words looks like a cube in colors of its own.
  void check_end_piece(std::size_t piece) const {
    if (tight() || reading_.pieces() < 3) return;
    const std::size_t first = piece * reading_.shape.face_count();
    const auto faces = std::span(reading_.faces).subspan(first, reading_.shape.face_count());
    std::set<Color> own;
    for (const Color color : faces) {
      if (uses_[color] == static_cast<std::size_t>(std::ranges::count(faces, color)))
        own.insert(color);
    }
    const std::size_t others = colors() - own.size();
    const bool rest_fits = others == reading_.pieces() - 1 && 2 * own.size() >= faces.size();
    if (!rest_fits && (others >= reading_.pieces() || own.size() < faces.size())) return;
    fail_as_ambiguous(arranged_.faces[first].line,
                      "this may be a cube or a title, which should start with '# '");
  }

  void check_first_column() const {
    if (tight() || reading_.pieces() < 3 || colors() != 2 * reading_.pieces()) return;
    std::vector<std::string_view> column;
    for (std::size_t face = 0; face < reading_.faces.size(); face += reading_.shape.face_count()) {
      if (uses_[reading_.faces[face]] > 1) return;
      column.push_back(arranged_.faces[face].text);
    }
    if (!count_up(column)) return;
    fail_as_ambiguous(arranged_.faces.front().line,
                      "the first column may number the rows, and this one then lacks a color");
  }

  const Arranged& arranged_;
  Splitting splitting_;
  bool lettered_ = splitting_ == Splitting::letters;
  Reading reading_;
  Interner folded_;
  std::vector<Color> spaced_;
  std::vector<std::size_t> uses_;
  std::size_t last_title_ = 0;
};

}  // namespace

Reading make_reading(const Arranged& arranged, const Shape& shape, Splitting splitting,
                     bool has_header) {
  return Judge(arranged, shape, splitting).check(has_header);
}

}  // namespace insanity::layouts

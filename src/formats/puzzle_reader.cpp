#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "formats/face_order.hpp"
#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "support/interner.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view blanks = " \t";
constexpr std::size_t max_name_bytes = 256;

/// Whether a word looks like `#f00` or `#ff0000`, perhaps with a separator after it.
bool is_hex_color(std::string_view word) {
  if (!word.starts_with('#')) return false;
  const std::size_t end =
      std::min(word.find_first_not_of("0123456789abcdefABCDEF", 1), word.size());
  return (end == 4 || end == 7) && word.find_first_not_of(",;", end) == std::string_view::npos;
}

/// Half of the faces named is a header with a slip in it, which must not pass for a cube.
bool looks_like_header(const Words& words) {
  return std::ranges::count_if(words, [](auto word) { return face_named(word).has_value(); }) >= 3;
}

/// Whether a name holds what separates or decorates colors in other layouts, or a character that
/// cannot be seen. Taking it as part of the name would split one color in two.
bool has_stray_marks(std::string_view name) {
  constexpr std::array<std::string_view, 9> marks{"\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff",
                                                  "\u2018", "\u2019", "\u201c", "\u201d"};
  return name.find_first_of(",;:=|/()[]{}<>\"'`") != std::string_view::npos ||
         name.ends_with('.') || std::ranges::any_of(marks, [&](std::string_view mark) {
           return name.find(mark) != std::string_view::npos;
         });
}

std::string rare_colors_warning(const Puzzle& puzzle) {
  const auto counts = puzzle.face_counts();
  std::vector<Color> colors(puzzle.color_count());
  std::iota(colors.begin(), colors.end(), 0);
  const std::size_t spare = puzzle.color_count() - puzzle.cube_count();
  const auto named = std::span(colors).first(std::min<std::size_t>(spare + 1, 5));
  std::ranges::partial_sort(colors, colors.begin() + std::ssize(named), {},
                            [&](Color color) { return std::pair(counts[color], color); });
  std::vector<std::string> rarest;
  for (const Color color : named) {
    rarest.push_back(
        fmt::format("{} ({})", quote(puzzle.color_name(color)), count_of(counts[color], "face")));
  }
  return fmt::format(
      "{} but {}, so the rule is that no color repeats on a side; if that is a typo, the rarest "
      "colors are {}",
      count_of(puzzle.color_count(), "color"), count_of(puzzle.cube_count(), "cube"),
      fmt::join(rarest, ", "));
}

class PuzzleReader {
 public:
  explicit PuzzleReader(const ReadOptions& options) : source_(options.source) {
    if (!options.faces.empty()) order_ = parse_face_order(options.faces);
  }

  ReadResult read(std::string_view text) && {
    Lines lines(text);
    Words words;
    while (const auto line = lines.next()) {
      line_ = lines.number();
      const std::size_t comment = line->find('#');
      split(line->substr(0, comment), blanks, words);
      if (words.empty()) {
        refuse_hex_colors(*line);
      } else if (faces_.empty() && !has_header_ && looks_like_header(words)) {
        read_header(words);
      } else {
        read_cube(words);
      }
    }
    if (faces_.empty()) throw InputError(source_ + ": there are no cubes in it");
    return finish();
  }

 private:
  [[nodiscard]] std::string place() const { return fmt::format("{}:{}", source_, line_); }
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(fmt::format("{}: {}", place(), cause));
  }

  void refuse_hex_colors(std::string_view comment) const {
    Words words;
    split(comment, blanks, words);
    if (words.size() >= pairs_order.size() && is_hex_color(words.front())) {
      fail("this looks like a cube, but '#' starts a comment; write the colors without '#'");
    }
  }

  void read_header(const Words& words) {
    const FaceOrder header = order_of_names(words, place() + ": in the header");
    if (order_ && *order_ != header) {
      fail(fmt::format("the header says '{}', but --faces says '{}'", describe(header),
                       describe(*order_)));
    }
    order_ = header;
    has_header_ = true;
    literal_ = std::ranges::equal(words, Shape::cube().position_names());
  }

  void read_cube(const Words& words) {
    if (words.size() != pairs_order.size()) {
      if (!std::ranges::all_of(words, is_printable)) fail("this is not UTF-8 text");
      fail(fmt::format("a cube is 6 colors with blanks between them, but this line has {}",
                       count_of(words.size(), "word")));
    }
    if (faces_.size() == max_cubes * words.size()) {
      fail(fmt::format("a puzzle has at most {}", count_of(max_cubes, "cube")));
    }
    const FaceOrder order = order_.value_or(pairs_order);
    const std::size_t first = faces_.size();
    const std::size_t known_colors = names_.size();
    faces_.resize(first + words.size());
    for (std::size_t column = 0; column < words.size(); ++column) {
      const Color color = names_.intern(words[column]);
      if (color >= known_colors) check_name(words[column]);
      faces_[first + order[column]] = color;
    }
    if (!literal_ && names_.size() > known_colors && looks_like_header(words)) {
      fail("a header must be the first line, and there can be only one");
    }
  }

  void check_name(std::string_view name) const {
    if (!is_printable(name)) fail(quote(name) + " has a control code, or is not UTF-8 text");
    if (name.size() > max_name_bytes) {
      fail(fmt::format("the name {} is longer than {} bytes", quote(name), max_name_bytes));
    }
    if (!literal_ && has_stray_marks(name)) {
      fail(fmt::format(
          "{} has punctuation or an invisible character in it; separate colors with blanks alone, "
          "or, if it is part of the name, start the file with the header '{}'",
          quote(name), describe(pairs_order)));
    }
  }

  /// `Red` and `RED` are one color, unless case is what makes the colors as many as the cubes.
  void merge_spellings(const std::vector<std::string>& names, std::vector<std::string>& warnings) {
    if (literal_ || names.size() == faces_.size() / pairs_order.size()) return;
    Interner folded;
    std::vector<Color> first_spelling;
    std::vector<Color> merged;
    for (Color color = 0; color < names.size(); ++color) {
      const Color index = folded.intern(lowercase(names[color]));
      if (index == first_spelling.size()) first_spelling.push_back(color);
      merged.push_back(first_spelling[index]);
      if (merged.size() == first_spelling.size() + 1 && merged.back() != color) {
        warnings.push_back(fmt::format(
            "names that differ only in case, such as {} and {}, are read as one color; to keep "
            "them apart, start the file with the header '{}'",
            quote(names[merged.back()]), quote(names[color]), describe(pairs_order)));
      }
    }
    for (Color& color : faces_) color = merged[color];
  }

  ReadResult finish() {
    std::vector<std::string> warnings;
    if (!order_) {
      warnings.push_back(fmt::format(
          "no header, so the order '{}' is assumed; change it with a header line or --faces",
          describe(pairs_order)));
    }
    std::vector<std::string> names = std::move(names_).names();
    merge_spellings(names, warnings);
    Puzzle puzzle(std::move(faces_), std::move(names));
    if (puzzle.color_count() > puzzle.cube_count()) warnings.push_back(rare_colors_warning(puzzle));
    for (std::string& warning : warnings) warning.insert(0, source_ + ": ");
    return {.puzzle = std::move(puzzle), .warnings = std::move(warnings)};
  }

  std::string source_;
  std::size_t line_ = 0;
  std::optional<FaceOrder> order_;
  bool has_header_ = false;
  /// Under the exact header that we write, names are taken as they stand.
  bool literal_ = false;
  Interner names_;
  std::vector<Color> faces_;
};

}  // namespace

ReadResult read_puzzle(std::istream& in, const ReadOptions& options) {
  PuzzleReader reader(options);
  return std::move(reader).read(read_text(in, options.source));
}

}  // namespace insanity

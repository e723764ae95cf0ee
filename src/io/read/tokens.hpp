#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The first step in reading a puzzle as people write it: from text to rows of words.
namespace insanity::layouts {

/// Why one way of reading the text fails.
struct Misfit {
  std::size_t line = 0;
  std::string cause;
  /// How much had fit until then. The misfit that got furthest is the one to tell of.
  std::size_t progress = 0;
  /// Whether the text is ambiguous, so that no other way of reading it may be taken either.
  bool decisive = false;
};

/// Where words end. Each splits all that the one before it does, but `letters` keeps no hyphens.
enum class Splitting : std::uint8_t {
  fields,   ///< at commas and the like, so that a name may have blanks
  words,    ///< at blanks too
  hyphens,  ///< at hyphens too
  letters,  ///< after every character
};

struct Token {
  std::string_view text;
  std::uint32_t line = 0;
  /// Its place in the line, in cells if the line has separators and otherwise in characters.
  std::uint16_t column = 0;
  /// `(` or `)` for any bracket, `:` for a word before `:` or `=`, `?` for the value of a key that
  /// is no face, and otherwise a blank.
  char kind = ' ';
};

struct Row {
  std::vector<Token> tokens{};
  std::size_t line = 0;
  /// Whether a label such as `Cube 3:` was taken off its start.
  bool labeled = false;
  /// Whether an empty line or a label comes before it.
  bool starts_block = false;
  /// Whether it is inside a bracketed list.
  bool listed = false;
  /// Whether its letters come from words of unequal length.
  bool uneven = false;
  /// How many cells its separators make; 0 if it has only blanks.
  std::size_t cells = 0;
  /// How many words it had before they were split into letters; 0 if they were not.
  std::uint32_t words = 0;
  /// How many pieces the heading right above it puts side by side, if there is one.
  std::uint16_t pieces = 0;
  /// How many faces of each piece it gives, if a label such as `Face 3:` tells.
  std::uint8_t faces_each = 0;

  [[nodiscard]] bool runs_across() const { return pieces > 0 || faces_each > 0; }
};

/// A text without its comments, and with look-alike blanks, quotes and dashes made plain.
class Sheet {
 public:
  /// Throws `Misfit` for control codes, and for a comment that could be a cube.
  explicit Sheet(std::string text);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;
  ~Sheet() = default;

  /// The rows that have tokens, brackets among them. They point into the sheet. Throws `Misfit`.
  std::vector<Row> rows(Splitting splitting);

 private:
  struct Line {
    std::string_view text;
    std::uint32_t number;
    /// What was taken off its start.
    std::string_view label;
    bool starts_block;
    std::uint16_t pieces;
    std::uint8_t faces_each;
  };

  std::string_view unescaped(std::string_view quoted, std::size_t line);

  std::string text_;
  std::vector<Line> lines_;
  std::deque<std::string> unescaped_;
};

}  // namespace insanity::layouts

#pragma once

#include <charconv>
#include <cstddef>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace insanity {

struct Character {
  char32_t code = 0;
  /// In bytes; 0 if they are not UTF-8.
  std::size_t length = 0;
};

/// The first character of a text that is not empty.
Character first_character(std::string_view text);

/// Whether `text` is valid UTF-8 without control codes, and so safe for a terminal and for JSON.
bool is_printable(std::string_view text);

/// `text` with the bytes that are not printable written as `\xNN`.
std::string printable(std::string_view text);

/// `text` for use in a message: printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);

/// `text` as it must stand in SVG or HTML.
std::string escape_markup(std::string_view text);

/// "1 cube", "2 cubes", "1,000 cubes".
std::string count_of(std::size_t count, std::string_view noun);

/// "cube 1", "cubes 2, 5 and 8", for indexes from 0. A long list is cut short.
std::string list_of(std::span<const std::size_t> indexes, std::string_view noun);

/// A time for people: "3.1 ms", "12.0 s", "4.5 h".
std::string format_seconds(double seconds);

/// Changes ASCII letters only.
std::string lowercase(std::string_view text);

bool is_ascii(std::string_view text);

/// With one spelling for a letter such as é, plain blanks, dashes and apostrophes for those of word
/// processors, and no invisible characters.
std::string made_plain(std::string_view text);

/// Without case or width, in all alphabets, to compare names by.
std::string fold_case(std::string_view text);

/// The characters of a text as a reader sees them: a letter with its accents is one.
std::vector<std::string_view> graphemes(std::string_view text);

/// Without any of these characters at its ends.
std::string_view trimmed(std::string_view text, std::string_view characters);

/// Replaces `words` by the runs of `text` between any of the `separators`.
void split(std::string_view text, std::string_view separators,
           std::vector<std::string_view>& words);

/// The decimal number that is the whole of `text`, if it fits the type.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

/// Hands out the lines of a text, which may end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<std::string_view> next();

  /// The number, from 1, of the line that `next` last gave.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

/// Replaces `cells` by those of one record of RFC 4180, and tells whether its quotes are in order.
bool split_record(std::string_view record, char delimiter, std::vector<std::string>& cells);

inline constexpr std::size_t max_input_bytes = std::size_t{1} << 30;
/// A result or a model is several times the size of its puzzle.
inline constexpr std::size_t max_answer_bytes = 4 * max_input_bytes;

/// Reads a stream of UTF-8 to its end, and drops a byte order mark. It undoes gzip, xz, bzip2 and
/// zstd. Throws `InputError`, naming `source`, for what is damaged, not UTF-8 or too large, and
/// `SystemError` if reading fails.
std::string read_text(std::istream& in, const std::string& source,
                      std::size_t max_bytes = max_input_bytes);

}  // namespace insanity

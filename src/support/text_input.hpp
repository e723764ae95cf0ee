#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>

namespace insanity {

inline constexpr std::size_t max_input_bytes = std::size_t{1} << 30;
/// A result or a model is several times the size of its puzzle.
inline constexpr std::size_t max_answer_bytes = 4 * max_input_bytes;

/// Reads a stream of UTF-8 to its end, and drops a byte order mark. It undoes gzip, xz, bzip2 and
/// zstd. Throws `InputError`, naming `source`, for what is damaged, not UTF-8 or too large, and
/// `SystemError` if reading fails.
std::string read_text(std::istream& in, const std::string& source,
                      std::size_t max_bytes = max_input_bytes);

}  // namespace insanity

#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

namespace insanity {

/// Gathers small pieces of text into large writes, which streams handle many times faster.
class TextWriter {
 public:
  explicit TextWriter(std::ostream& out) : out_(out) {}

  TextWriter& operator<<(std::string_view text) {
    buffer_.append(text);
    if (buffer_.size() >= block_size) flush();
    return *this;
  }

  TextWriter& operator<<(std::integral auto number) {
    const fmt::format_int digits(number);
    return *this << std::string_view(digits.data(), digits.size());
  }
  TextWriter& operator<<(char) = delete;

  /// Must be called at the end: the destructor does not, since a write may throw.
  void flush() {
    out_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

 private:
  static constexpr std::size_t block_size = 1 << 16;
  std::ostream& out_;
  fmt::memory_buffer buffer_;
};

}  // namespace insanity

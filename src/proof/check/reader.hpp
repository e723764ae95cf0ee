#pragma once

#include <zlib.h>

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

#include "insanity/error.hpp"

namespace insanity::proof {

/// Why a certificate is no proof.
class Rejection : public Error {
 public:
  using Error::Error;
};

/// Hands out the numbers of a certificate, from a stream or from memory.
class Reader {
 public:
  explicit Reader(std::istream& in) : in_(&in), buffer_(1 << 16, '\0') {}
  explicit Reader(std::string_view bytes) : block_(bytes) {}

  [[nodiscard]] std::uint64_t position() const { return before_ + at_; }

  void require(bool holds, const char* cause) const {
    if (!holds) throw Rejection("at byte " + std::to_string(position()) + ", " + cause);
  }

  bool at_end() {
    if (at_ < block_.size() || in_ == nullptr) return at_ == block_.size();
    checksum_before_ = checksum();
    before_ += std::exchange(at_, 0);
    checksum_from_ = 0;
    in_->read(buffer_.data(), std::ssize(buffer_));
    if (in_->bad()) throw SystemError("reading a certificate failed");
    block_ = std::string_view(buffer_).substr(0, in_->gcount());
    return block_.empty();
  }

  std::uint8_t byte() {
    if (at_ == block_.size()) require(!at_end(), "it is cut short");
    return block_[at_++];
  }

  /// Seven bits a byte, the lowest first. Rejects one above `most`.
  std::uint64_t number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (unsigned shift = 0, next = 0x80; next >= 0x80; shift += 7) {
      require(shift < 56, "a number is too long");
      next = byte();
      value |= std::uint64_t{next & 0x7f} << shift;
    }
    require(value <= most, "a number is out of range");
    return value;
  }

  /// Takes nothing. It is for the start of a file, where a whole block is in sight.
  bool starts_with(std::string_view text) { return !at_end() && block_.starts_with(text); }

  /// The CRC-32 of all bytes so far, or since the restart.
  [[nodiscard]] std::uint64_t checksum() const {
    if (at_ == checksum_from_) return checksum_before_;
    return crc32_z(checksum_before_, reinterpret_cast<const Bytef*>(block_.data()) + checksum_from_,
                   at_ - checksum_from_);
  }

  void restart_checksum() {
    checksum_before_ = 0;
    checksum_from_ = at_;
  }

 private:
  std::istream* in_ = nullptr;
  std::string buffer_;
  std::string_view block_;
  std::size_t at_ = 0;
  std::uint64_t before_ = 0;
  /// The checksum of what precedes this place in the block.
  std::uint64_t checksum_before_ = 0;
  std::size_t checksum_from_ = 0;
};

}  // namespace insanity::proof

#include "support/text_input.hpp"

#include <archive.h>
#include <fmt/format.h>
#include <iconv.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <istream>
#include <memory>
#include <span>
#include <utility>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

std::string in_binary_units(std::size_t bytes) {
  return bytes >> 30 > 0 ? fmt::format("{} GiB", bytes >> 30) : fmt::format("{} MiB", bytes >> 20);
}

using namespace std::string_view_literals;

constexpr std::size_t block_size = 1 << 16;

/// The encoding of two or four bytes a character that a mark or the first zeros show, if any.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32";
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return "UTF-16";
  if (bytes.size() < 4 || (bytes[0] == 0) == (bytes[1] == 0)) return nullptr;
  if (bytes[1] == 0 && bytes[3] == 0) return "UTF-16LE";
  return bytes[0] == 0 && bytes[2] == 0 ? "UTF-16BE" : nullptr;
}

class TextReader {
 public:
  TextReader(std::istream& in, std::string source, std::size_t max_bytes)
      : in_(in), source_(std::move(source)), max_bytes_(max_bytes) {}

  std::string read() && {
    decompress();
    if (const char* encoding = wide_encoding(text_)) convert_from(encoding);
    if (text_.starts_with("\xef\xbb\xbf")) text_.erase(0, 3);
    refuse_binary(text_);
    repair_encoding();
    return std::move(text_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", source_, cause));
  }

  static la_ssize_t next_block(archive* /*reader*/, void* self, const void** bytes) {
    TextReader& reader = *static_cast<TextReader*>(self);
    reader.in_.read(reader.block_.data(), block_size);
    for (const char byte : std::span(reader.block_)
                               .first(reader.in_.gcount())
                               .last(std::min<std::streamsize>(reader.in_.gcount(), 8)))
      reader.trailer_ =
          (reader.trailer_ >> 8) | (std::uint64_t{static_cast<unsigned char>(byte)} << 56);
    *bytes = reader.block_.data();
    return reader.in_.gcount();
  }

  void decompress() {
    const std::unique_ptr<archive, decltype(&archive_read_free)> owner(archive_read_new(),
                                                                       archive_read_free);
    archive* reader = owner.get();
    if (reader == nullptr) throw std::bad_alloc();
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_xz,
                               archive_read_support_filter_bzip2, archive_read_support_filter_zstd,
                               archive_read_support_format_raw, archive_read_support_format_empty})
      support(reader);
    archive_entry* entry = nullptr;
    int status = archive_read_open(reader, this, nullptr, next_block, nullptr);
    if (status == ARCHIVE_OK) status = archive_read_next_header(reader, &entry);
    while (status == ARCHIVE_OK) {
      const void* bytes = nullptr;
      std::size_t size = 0;
      la_int64_t offset = 0;
      status = archive_read_data_block(reader, &bytes, &size, &offset);
      if (status == ARCHIVE_OK) append({static_cast<const char*>(bytes), size});
    }
    if (in_.bad() || (in_.fail() && !in_.eof())) throw SystemError(source_ + ": reading failed");
    if (status != ARCHIVE_EOF && archive_errno(reader) == ENOMEM) throw std::bad_alloc();
    if (status != ARCHIVE_EOF ||
        (archive_filter_count(reader) == 2 &&
         archive_filter_code(reader, 0) == ARCHIVE_FILTER_GZIP && !fits_gzip_trailer()))
      fail("its compressed data is damaged or cut short");
  }

  /// libarchive does not check gzip's closing checksum and length, and would let damage through.
  [[nodiscard]] bool fits_gzip_trailer() const {
    const std::size_t length = trailer_ >> 32;
    return length <= text_.size() &&
           crc32_z(0, reinterpret_cast<const Bytef*>(text_.data() + text_.size() - length),
                   length) == (trailer_ & 0xffffffff);
  }

  void append(std::string_view bytes) {
    if (text_.empty() && wide_encoding(bytes) == nullptr) refuse_binary(bytes);
    if (text_.size() + bytes.size() > max_bytes_)
      fail(fmt::format("it is larger than the limit of {}", in_binary_units(max_bytes_)));
    text_ += bytes;
  }

  void refuse_binary(std::string_view bytes) const {
    if (bytes.starts_with("PK\x03\x04"))
      fail("this is a zip archive or an office document; save it as text or CSV");
    if (bytes.find('\0') != std::string_view::npos) fail("this is binary data, not text");
  }

  void convert_from(const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (std::bit_cast<std::intptr_t>(converter) == -1) {
      throw SystemError(
          fmt::format("{}: this system cannot convert {}; save it as UTF-8", source_, encoding));
    }
    const std::unique_ptr<void, decltype(&iconv_close)> guard(converter, iconv_close);
    std::string bytes = std::exchange(text_, {});
    char* from = bytes.data();
    for (std::size_t unread = bytes.size(); unread > 0;) {
      char* to = block_.data();
      std::size_t room = block_size;
      iconv(converter, &from, &unread, &to, &room);
      if (room == block_size)
        fail(fmt::format("this is neither UTF-8 nor whole {} text", encoding));
      append(std::string_view(block_).substr(0, block_size - room));
    }
  }

  /// A text that mixes two encodings would spell one color in two ways, so it is refused.
  void repair_encoding() {
    bool has_utf8 = false;
    std::size_t first_other = std::string::npos;
    for (std::size_t at = 0; at < text_.size(); ++at) {
      if ((text_[at] & 0x80) == 0) continue;
      const std::size_t length = first_character(std::string_view(text_).substr(at)).length;
      if (length == 0) first_other = std::min(first_other, at);
      has_utf8 = has_utf8 || length > 0;
      at += std::max<std::size_t>(length, 1) - 1;
    }
    if (first_other == std::string::npos) return;
    if (has_utf8) {
      const auto line =
          1 + std::ranges::count(std::string_view(text_).substr(0, first_other), '\n');
      throw InputError(
          fmt::format("{}:{}: this is not UTF-8, as other parts are; is it binary, or cut short?",
                      source_, line));
    }
    convert_from("WINDOWS-1252");
  }

  std::istream& in_;
  std::string source_;
  std::size_t max_bytes_;
  std::string block_ = std::string(block_size, '\0');
  /// The stream's last eight bytes, as a little-endian number.
  std::uint64_t trailer_ = 0;
  std::string text_;
};

}  // namespace

std::string read_text(std::istream& in, const std::string& source, std::size_t max_bytes) {
  return TextReader(in, source, max_bytes).read();
}

}  // namespace insanity

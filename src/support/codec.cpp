#include "support/codec.hpp"

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <new>

#include "support/text.hpp"

// Each format is written at the level that its own program takes by default.
namespace insanity {
namespace {

/// zlib, libbz2 and liblzma have streams of one form, and differ in their codes.
template <typename Stream, auto Ok, auto Ended, auto NoMemory>
class StreamCodec : public Codec {
 public:
  Progress step(std::span<char>& in, std::span<char>& out, bool last) final {
    stream_.next_in = reinterpret_cast<decltype(stream_.next_in)>(in.data());
    stream_.avail_in = static_cast<unsigned>(in.size());
    stream_.next_out = reinterpret_cast<decltype(stream_.next_out)>(out.data());
    stream_.avail_out = static_cast<unsigned>(out.size());
    const auto code = run(last);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (code == NoMemory) throw std::bad_alloc();
    if (code == Ended) return Progress::ended;
    return code == Ok ? Progress::more : Progress::failed;
  }

 protected:
  explicit StreamCodec(Direction direction) : compresses_(direction == Direction::compress) {}
  static void require_started(decltype(Ok) code) {
    if (code != Ok) throw std::bad_alloc();
  }
  Stream* stream() { return &stream_; }
  [[nodiscard]] bool compresses() const { return compresses_; }

 private:
  virtual decltype(Ok) run(bool last) = 0;

  Stream stream_{};
  bool compresses_;
};

class GzipCodec final : public StreamCodec<z_stream, Z_OK, Z_STREAM_END, Z_MEM_ERROR> {
 public:
  explicit GzipCodec(Direction direction) : StreamCodec(direction) {
    constexpr int gzip_window = MAX_WBITS + 16;
    constexpr int default_memory_level = 8;
    require_started(compresses()
                        ? deflateInit2(stream(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window,
                                       default_memory_level, Z_DEFAULT_STRATEGY)
                        : inflateInit2(stream(), gzip_window));
  }
  ~GzipCodec() override { (compresses() ? deflateEnd : inflateEnd)(stream()); }

 private:
  int run(bool last) override {
    if (compresses()) return deflate(stream(), last ? Z_FINISH : Z_NO_FLUSH);
    const int code = inflate(stream(), Z_NO_FLUSH);
    return code == Z_BUF_ERROR ? Z_OK : code;  // It only wants more input.
  }
};

class Bzip2Codec final : public StreamCodec<bz_stream, BZ_OK, BZ_STREAM_END, BZ_MEM_ERROR> {
 public:
  explicit Bzip2Codec(Direction direction) : StreamCodec(direction) {
    constexpr int default_level = 9;
    require_started(compresses() ? BZ2_bzCompressInit(stream(), default_level, 0, 0)
                                 : BZ2_bzDecompressInit(stream(), 0, 0));
  }
  ~Bzip2Codec() override { (compresses() ? BZ2_bzCompressEnd : BZ2_bzDecompressEnd)(stream()); }

 private:
  int run(bool last) override {
    if (!compresses()) return BZ2_bzDecompress(stream());
    const int code = BZ2_bzCompress(stream(), last ? BZ_FINISH : BZ_RUN);
    return code == BZ_RUN_OK || code == BZ_FINISH_OK ? BZ_OK : code;
  }
};

class XzCodec final : public StreamCodec<lzma_stream, LZMA_OK, LZMA_STREAM_END, LZMA_MEM_ERROR> {
 public:
  explicit XzCodec(Direction direction) : StreamCodec(direction) {
    require_started(compresses()
                        ? lzma_easy_encoder(stream(), LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64)
                        : lzma_stream_decoder(stream(), UINT64_MAX, LZMA_CONCATENATED));
  }
  ~XzCodec() override { lzma_end(stream()); }

 private:
  lzma_ret run(bool last) override { return lzma_code(stream(), last ? LZMA_FINISH : LZMA_RUN); }
};

class ZstdCodec final : public Codec {
 public:
  explicit ZstdCodec(Direction direction)
      : writer_(direction == Direction::compress ? ZSTD_createCCtx() : nullptr),
        reader_(direction == Direction::compress ? nullptr : ZSTD_createDCtx()) {
    if (writer_ != nullptr) {
      ZSTD_CCtx_setParameter(writer_, ZSTD_c_checksumFlag, 1);
    } else if (reader_ != nullptr) {
      // For `zstd --long`. Only as much of the window is touched as the text fills.
      ZSTD_DCtx_setParameter(reader_, ZSTD_d_windowLogMax,
                             ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    } else {
      throw std::bad_alloc();
    }
  }
  ~ZstdCodec() override {
    ZSTD_freeCCtx(writer_);
    ZSTD_freeDCtx(reader_);
  }

  Progress step(std::span<char>& in, std::span<char>& out, bool last) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t code =
        writer_ != nullptr
            ? ZSTD_compressStream2(writer_, &to, &from, last ? ZSTD_e_end : ZSTD_e_continue)
            : ZSTD_decompressStream(reader_, &to, &from);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(code) != 0) return Progress::failed;
    return code == 0 && (last || reader_ != nullptr) ? Progress::ended : Progress::more;
  }

 private:
  ZSTD_CCtx* writer_;
  ZSTD_DCtx* reader_;
};

template <typename Kind>
std::unique_ptr<Codec> new_codec(Codec::Direction direction) {
  return std::make_unique<Kind>(direction);
}

/// `BZh` could start a text, so the mark of the first block or of the end must follow.
bool starts_bzip2(std::string_view bytes) {
  return bytes.size() >= 10 && bytes.starts_with("BZh") &&
         (bytes.substr(4, 6) == "1AY&SY" || bytes.substr(4, 6) == "\x17rE8P\x90");
}

/// pzstd starts with a skippable frame, which has sixteen marks.
bool starts_zstd(std::string_view bytes) {
  return bytes.starts_with("\x28\xb5\x2f\xfd") ||
         (bytes.size() >= 4 && (bytes[0] & 0xf0) == 0x50 && bytes.substr(1, 3) == "\x2a\x4d\x18");
}

constexpr std::array compressions{
    Compression{".gz", [](std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); },
                new_codec<GzipCodec>},
    Compression{".bz2", starts_bzip2, new_codec<Bzip2Codec>},
    Compression{".xz", [](std::string_view bytes) { return bytes.starts_with("\3757zXZ"); },
                new_codec<XzCodec>},
    Compression{".zst", starts_zstd, new_codec<ZstdCodec>}};

}  // namespace

const Compression* compression_of_name(std::string_view name) {
  for (const Compression& compression : compressions) {
    if (lowercase(name).ends_with(compression.ending)) return &compression;
  }
  return nullptr;
}

const Compression* compression_of_bytes(std::string_view bytes) {
  for (const Compression& compression : compressions) {
    if (compression.starts(bytes)) return &compression;
  }
  return nullptr;
}

}  // namespace insanity

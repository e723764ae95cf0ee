#pragma once

#include <array>
#include <functional>
#include <ostream>

#include <memory>
#include <span>

namespace insanity {

class Codec;
struct Compression;

/// Hands what is written on in blocks, which are compressed if the file's `name` says so.
class Compressor : private std::streambuf {
 public:
  Compressor(std::string_view name, std::function<void(std::string_view)> sink);
  /// `out` must outlive it.
  Compressor(std::ostream& out, std::string_view name);
  ~Compressor() override;

  /// What `sink` throws comes out of it.
  std::ostream& stream() { return stream_; }

  /// Makes what is written so far a whole file. Any more goes into a further member.
  void finish();

 private:
  int overflow(int byte) override;
  int sync() override;
  /// Takes what it reads off the front of `bytes`.
  void compress(std::span<char>& bytes, bool last);

  std::function<void(std::string_view)> sink_;
  const Compression* compression_;
  std::unique_ptr<Codec> member_;
  std::array<char, 1 << 16> bytes_{}, packed_{};
  std::ostream stream_{this};
};

}  // namespace insanity

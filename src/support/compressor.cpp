#include "insanity/compressor.hpp"

#include "insanity/error.hpp"
#include "support/codec.hpp"

namespace insanity {

Compressor::Compressor(std::string_view name, std::function<void(std::string_view)> sink)
    : sink_(std::move(sink)), compression_(compression_of_name(name)) {
  // Even an empty file needs a member.
  if (compression_ != nullptr) member_ = compression_->make_codec(Codec::Direction::compress);
  setp(bytes_.begin(), bytes_.end());
  stream_.exceptions(std::ios::badbit);
}

Compressor::Compressor(std::ostream& out, std::string_view name)
    : Compressor(name, [&out](std::string_view bytes) { out << bytes << std::flush; }) {}

Compressor::~Compressor() = default;

void Compressor::finish() {
  stream_.flush();
  for (std::span<char> nothing; member_;) compress(nothing, true);
}

int Compressor::overflow(int byte) {
  sync();
  return byte == traits_type::eof() ? 0 : sputc(static_cast<char>(byte));
}

int Compressor::sync() {
  std::span<char> rest(pbase(), pptr());
  if (compression_ == nullptr) sink_({rest.data(), rest.size()});
  while (compression_ != nullptr && !rest.empty()) compress(rest, false);
  setp(bytes_.begin(), bytes_.end());
  return 0;
}

void Compressor::compress(std::span<char>& bytes, bool last) {
  if (!member_) member_ = compression_->make_codec(Codec::Direction::compress);
  std::span<char> room = packed_;
  const Codec::Progress progress = member_->step(bytes, room, last);
  if (progress == Codec::Progress::failed) throw SystemError("cannot compress the output");
  if (progress == Codec::Progress::ended) member_.reset();
  sink_({packed_.data(), room.data()});
}

}  // namespace insanity

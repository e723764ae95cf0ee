#include "support/decompressed.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "insanity/error.hpp"
#include "support/codec.hpp"

namespace insanity {

/// Undoes one compression, member by member, or passes on what has none.
class Decompressed::Layer : public std::streambuf {
 public:
  Layer(std::istream& in, std::string source, End end)
      : in_(in), source_(std::move(source)), end_(end) {
    stream_.exceptions(std::ios::badbit);
    has_input();
    compression_ = compression_of_bytes({unread_.data(), unread_.size()});
  }

  std::istream& stream() { return stream_; }
  [[nodiscard]] bool compressed() const { return compression_ != nullptr; }
  [[nodiscard]] bool was_cut() const { return cut_; }

 private:
  int_type underflow() override {
    has_input();
    const std::span<char> bytes = compressed() ? decompress() : std::exchange(unread_, {});
    setg(bytes.data(), bytes.data(), bytes.data() + bytes.size());
    return bytes.empty() ? traits_type::eof() : traits_type::to_int_type(bytes.front());
  }

  bool has_input() {
    if (!unread_.empty()) return true;
    in_.read(input_.data(), std::ssize(input_));
    if (in_.bad() || (in_.fail() && !in_.eof())) throw SystemError(source_ + ": reading failed");
    unread_ = std::span(input_).first(in_.gcount());
    return !unread_.empty();
  }

  std::span<char> decompress() {
    std::span<char> room = output_;
    while (!cut_ && room.size() == output_.size() && (member_ || starts_member())) {
      const bool last = !has_input();
      const Codec::Progress progress = member_->step(unread_, room, last);
      require(progress != Codec::Progress::failed);
      if (progress == Codec::Progress::ended) member_.reset();
      cut_ = member_ && last && room.size() == output_.size();
      require(!cut_ || end_ == End::may_be_cut);
    }
    return {output_.data(), room.data()};
  }

  /// Only zeros may follow the last member, as where a file was padded to whole blocks.
  bool starts_member() {
    if (has_input() && unread_.front() != 0) {
      member_ = compression_->make_codec(Codec::Direction::decompress);
      return true;
    }
    for (; has_input(); unread_ = {})
      require(std::ranges::count(unread_, 0) == std::ssize(unread_));
    return false;
  }

  void require(bool sound) const {
    if (!sound) throw InputError(source_, "its compressed data is damaged or cut short");
  }

  std::istream& in_;
  std::string source_;
  End end_;
  bool cut_ = false;
  std::array<char, 1 << 16> input_{}, output_{};
  std::span<char> unread_;
  const Compression* compression_ = nullptr;
  std::unique_ptr<Codec> member_;
  std::istream stream_{this};
};

Decompressed::Decompressed(std::istream& in, const std::string& source, End end) {
  // A download may be compressed once more on its way, but a file can also unpack to itself.
  constexpr std::size_t most_layers = 3;
  layers_.push_back(std::make_unique<Layer>(in, source, end));
  while (layers_.back()->compressed() && layers_.size() < most_layers)
    layers_.push_back(std::make_unique<Layer>(stream(), source, end));
}

Decompressed::~Decompressed() = default;

std::istream& Decompressed::stream() {
  return layers_.back()->stream();
}

std::string Decompressed::read(std::size_t enough) {
  std::string bytes;
  std::string block(1 << 16, '\0');
  while (bytes.size() < enough && stream().good())
    bytes.append(block, 0, stream().read(block.data(), std::ssize(block)).gcount());
  return bytes;
}

bool Decompressed::was_cut() const {
  return std::ranges::any_of(layers_, &Layer::was_cut);
}

void Decompressed::check_the_rest() {
  if (layers_.front()->compressed()) stream().ignore(std::numeric_limits<std::streamsize>::max());
}

}  // namespace insanity

#include "python/core/files.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "python/core/job.hpp"

namespace insanity::python {
namespace {

void check(const Limits& limits) {
  if (*limits.cancel || (limits.deadline && std::chrono::steady_clock::now() >= *limits.deadline))
    throw LimitReached();
}

/// Passes bytes on, and looks at the limits between blocks.
class Watched : public std::streambuf {
 public:
  /// With a `size`, it reports how much of that is read.
  Watched(std::streambuf& inner, const Limits& limits, std::uintmax_t size)
      : inner_(inner), limits_(limits), size_(static_cast<double>(size)) {
    stream_.exceptions(std::ios::badbit);
  }

  std::istream& stream() { return stream_; }

 private:
  int underflow() override {
    check(limits_);
    const std::streamsize count = inner_.sgetn(bytes_.data(), std::ssize(bytes_));
    setg(bytes_.begin(), bytes_.begin(), bytes_.begin() + count);
    done_ += static_cast<double>(count);
    if (size_ > 0)
      limits_.on_progress({.stage = "reading", .fraction = std::min(1.0, done_ / size_)});
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(bytes_.front());
  }

  std::streambuf& inner_;
  const Limits& limits_;
  double size_;
  double done_ = 0;
  std::array<char, 1 << 16> bytes_{};
  std::istream stream_{this};
};

}  // namespace

Source::Source(std::string name, std::string data, bool in_memory)
    : name_(std::move(name)),
      data_(std::make_shared<const std::string>(std::move(data))),
      in_memory_(in_memory) {}

void Source::read(const Limits& limits, const std::function<void(std::istream&)>& use) const {
  if (in_memory_) {
    std::stringbuf bytes(*data_, std::ios::in);
    use(Watched(bytes, limits, data_->size()).stream());
    return;
  }
  std::filebuf file;
  if (file.open(*data_, std::ios::in | std::ios::binary) == nullptr) throw OsError(errno, *data_);
  std::error_code no_size;
  const std::uintmax_t size = std::filesystem::file_size(*data_, no_size);
  try {
    use(Watched(file, limits, no_size ? 0 : size).stream());
  } catch (const std::ios::failure& failure) {
    throw OsError(failure.code().value(), *data_);
  }
}

void write_file(const std::string& path, Content content, const Limits& limits,
                const std::function<bool(std::ostream*)>& use) try {
  // Another thread may change the working directory meanwhile.
  std::optional<OutputFile> file;
  if (!path.empty()) file.emplace(std::filesystem::absolute(path), content, [&] { check(limits); });
  if (use(file ? &file->stream() : nullptr) && file) file->commit();
} catch (const FileError& error) {
  throw OsError(error.number(), path);
}

}  // namespace insanity::python

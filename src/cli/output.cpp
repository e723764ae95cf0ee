#include "cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "support/process.hpp"

namespace insanity::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& name) {
  throw SystemError(fmt::format("cannot write {}: {}", name, system_message(errno)));
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? value : "";
}

/// Writing to a link changes the file behind it, even one that is yet to be made.
fs::path behind_links(fs::path path) {
  constexpr int max_links = 40;
  std::error_code error;
  for (int links = 0; links < max_links && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

mode_t new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

void tell(std::string_view kind, std::string_view message) {
  std::cerr << fmt::format("insanity: {}: {}\n", kind, message);
}

class Output::Buffer : public std::streambuf {
 public:
  explicit Buffer(const Output& output) : output_(output) { empty(); }

 private:
  void empty() { setp(bytes_.data(), bytes_.data() + bytes_.size()); }

  int overflow(int byte) override {
    sync();
    return byte == traits_type::eof() ? 0 : sputc(static_cast<char>(byte));
  }

  int sync() override {
    for (const char* next = pbase(); next < pptr();) {
      const ssize_t written = write(output_.descriptor_, next, pptr() - next);
      if (written < 0 && errno != EINTR) fail(output_.name_);
      next += std::max<ssize_t>(written, 0);
    }
    empty();
    return 0;
  }

  const Output& output_;
  std::array<char, 1 << 16> bytes_{};
};

Output::Output(const std::string& path, const std::vector<std::string>& inputs)
    : buffer_(std::make_unique<Buffer>(*this)) {
  stream_.rdbuf(buffer_.get());
  stream_.exceptions(std::ios::badbit);
  if (path != "-" && path != "/dev/stdout") open_file(path, inputs);
}

Output::Output(const Arguments& arguments)
    : Output(arguments.text("--output", "-"), arguments.operands()) {}

void Output::open_file(const std::string& path, const std::vector<std::string>& inputs) {
  name_ = printable(path);
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail(name_);
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail(name_);
    return;
  }
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(path, input, absent)) {
      throw InputError(name_ + " is an input, and writing the output there would destroy it");
    }
  }
  replaces_ = exists;
  target_ = behind_links(path);
  temporary_ = fs::path(target_).parent_path() / ".insanity-XXXXXX";
  cleanup_.emplace(temporary_.c_str());
  descriptor_ = mkostemp(temporary_.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail(name_);
  fchmod(descriptor_, exists ? old.st_mode & 0777 : new_file_mode());
}

Output::~Output() {
  if (descriptor_ != STDOUT_FILENO) close(descriptor_);
  if (cleanup_) unlink(temporary_.c_str());
}

TableStyle Output::style() const {
  const bool terminal = isatty(descriptor_) != 0;
  return {.colored = terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb",
          .shortened = terminal};
}

void Output::commit() {
  stream_.flush();
  if (!cleanup_) return;
  // Some file systems report a full disk only now.
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail(name_);
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail(name_);
  cleanup_.reset();
}

}  // namespace insanity::cli

#include "support/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "insanity/files.hpp"
#include "support/text.hpp"

namespace insanity {

FileLock::FileLock(const std::string& path, std::string_view rival)
    : descriptor_(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw FileError(printable(path), errno);
  const bool held = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  // The lock may be free only because its holder has just put a new file in this one's place.
  if (!held && is_at(path)) return;
  close(descriptor_);
  throw InputError(printable(path).append(" is in use by ").append(rival));
}

FileLock::~FileLock() {
  close(descriptor_);
}

bool FileLock::is_at(const std::string& path) const {
  struct stat ours{};
  struct stat named{};
  return fstat(descriptor_, &ours) == 0 && stat(path.c_str(), &named) == 0 &&
         ours.st_dev == named.st_dev && ours.st_ino == named.st_ino;
}

void FileLock::append(std::string_view bytes, const std::string& path) const {
  const off_t whole = lseek(descriptor_, 0, SEEK_END);
  for (ssize_t written = 0; written >= 0 && !bytes.empty();) {
    written = write(descriptor_, bytes.data(), bytes.size());
    if (written > 0) bytes.remove_prefix(written);
  }
  // Some file systems report a full disk only when they sync.
  if (bytes.empty() && (fdatasync(descriptor_) == 0 || errno == EINVAL)) return;
  const int error = errno;
  // If this fails too, our reader still leaves the piece out.
  [[maybe_unused]] const int undone = ftruncate(descriptor_, whole);
  throw FileError(printable(path), error);
}

}  // namespace insanity

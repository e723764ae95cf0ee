#include <fcntl.h>
#include <fmt/format.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <random>

#include "insanity/compressor.hpp"
#include "insanity/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

namespace fs = std::filesystem;

struct ListedDraft {
  std::atomic<const char*> path = nullptr;
  /// A child of `fork` must leave its parent's alone.
  std::atomic<pid_t> owner = 0;
};

/// For a signal's handler, which cannot take a lock. Any further draft is left to its destructor.
std::span<ListedDraft> listed_drafts() {
  static constinit std::array<ListedDraft, 64> drafts{};
  return drafts;
}

/// Puts `path` in the place of `old`. With null for one of them, that adds or removes a draft.
void relist(const char* old, const char* path) {
  for (ListedDraft& draft : listed_drafts()) {
    const char* expected = old;
    if (!draft.path.compare_exchange_strong(expected, path)) continue;
    draft.owner = getpid();
    return;
  }
}

/// Whether the path is one like `/dev/fd/1`, which stands for a file that some process has open.
bool names_a_descriptor(const fs::path& path) {
  std::error_code error;
  const fs::path folder = fs::canonical(fs::absolute(path, error).parent_path(), error);
  return folder.filename() == "fd" && folder.string().starts_with("/proc/");
}

/// The descriptor by which we have the file open already, as after `>> log`.
std::optional<int> own_descriptor(const fs::path& path, const struct stat& file) {
  const auto named =
      names_a_descriptor(path) ? parse_number<int>(path.filename().string()) : std::nullopt;
  for (const int descriptor : {named.value_or(-1), STDOUT_FILENO, STDERR_FILENO}) {
    struct stat own{};
    if (fstat(descriptor, &own) == 0 && own.st_dev == file.st_dev && own.st_ino == file.st_ino)
      return descriptor;
  }
  return std::nullopt;
}

/// Gives a new file the old one's owner and permissions. Tells whether that was allowed.
bool inherit_access(int descriptor, const std::string& old_path, const struct stat& old) {
  if (fchown(descriptor, old.st_uid, old.st_gid) != 0) return false;
  fchmod(descriptor, old.st_mode & 0777);
  constexpr const char* access_list = "system.posix_acl_access";
  std::string list(1 << 16, '\0');
  const ssize_t size = getxattr(old_path.c_str(), access_list, list.data(), list.size());
  return size <= 0 || fsetxattr(descriptor, access_list, list.data(), size, 0) == 0;
}

}  // namespace

std::string behind_links(const std::string& path) {
  constexpr int max_links = 40;
  fs::path file = path;
  std::error_code error;
  for (int links = 0; links < max_links && fs::is_symlink(file, error) && !names_a_descriptor(file);
       ++links) {
    file = file.parent_path() / fs::read_symlink(file, error);
  }
  return file;
}

FileError::FileError(const std::string& name, int number)
    : SystemError(fmt::format("cannot write {}: {}", name, system_message(number))),
      number_(number) {}

OutputFile::OutputFile(const std::string& path, Content content, std::function<void()> check)
    : check_(std::move(check)),
      compressor_(std::make_unique<Compressor>(
          path, [this](std::string_view bytes) { write_block(bytes); })) {
  if (content == Content::puzzle) require_fitting_name(path, "a puzzle as plain text");
  if (content == Content::certificate)
    require_fitting_name(path, "a certificate for 'check'", {".proof"});
  if (content == Content::vipr) require_fitting_name(path, "VIPR", {".vipr"});
  if (path != "-" && path != "/dev/stdout") open_file(path);
}

void OutputFile::open_file(const std::string& path) {
  name_ = printable(path);
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) throw FileError(name_, errno);
  target_ = behind_links(path);
  const std::optional<int> own = exists ? own_descriptor(target_, old) : std::nullopt;
  if (own || names_a_descriptor(target_) || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = own ? fcntl(*own, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                      : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) throw FileError(name_, errno);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) throw FileError(name_, errno);
  // `mkstemp` would not heed the umask, which cannot be read safely beside other threads.
  std::random_device random;
  draft_ = fs::path(target_).parent_path() / fmt::format(".insanity-{:x}{:x}", random(), random());
  relist(nullptr, draft_.c_str());
  descriptor_ = open(draft_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor_ < 0) {
    relist(draft_.c_str(), nullptr);
    throw FileError(name_, errno);
  }
  in_place_ = exists && !inherit_access(descriptor_, target_, old);
}

OutputFile::~OutputFile() {
  if (!target_.empty()) close(descriptor_);
  if (has_own_file() && !renamed_) unlink(draft_.c_str());
  relist(draft_.c_str(), nullptr);
}

void OutputFile::remove_drafts() {
  for (const ListedDraft& draft : listed_drafts()) {
    if (const char* path = draft.path; path != nullptr && draft.owner == getpid()) unlink(path);
  }
}

std::ostream& OutputFile::stream() {
  return compressor_->stream();
}

void OutputFile::write_block(std::string_view bytes) const {
  if (check_) check_();
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw FileError(name_, errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

/// The room is reserved first and signals wait, so that only SIGKILL can leave half of it.
void OutputFile::copy_over_target() const {
  const off_t size = lseek(descriptor_, 0, SEEK_CUR);
  const int target = open(target_.c_str(), O_WRONLY | O_CLOEXEC);
  if (target < 0) throw FileError(name_, errno);
  sigset_t all;
  sigset_t blocked;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &blocked);
  bool copied =
      size == 0 || fallocate(target, FALLOC_FL_KEEP_SIZE, 0, size) == 0 || errno == EOPNOTSUPP;
  for (off_t done = 0; copied && done < size;)
    copied = sendfile(target, descriptor_, &done, size - done) > 0;
  copied = copied && ftruncate(target, size) == 0;
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  if (close(target) != 0 || !copied) throw FileError(name_, errno);
}

void OutputFile::commit() {
  compressor_->finish();
  if (!has_own_file() || renamed_) return;
  // Some file systems report a full disk only now.
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) throw FileError(name_, errno);
  if (in_place_ && replaces_a_file()) {
    copy_over_target();
    return;
  }
  if (rename(draft_.c_str(), target_.c_str()) != 0) throw FileError(name_, errno);
  renamed_ = true;
}

void OutputFile::commit_to(const std::string& path) {
  target_ = path;
  name_ = printable(path);
  in_place_ = false;
  commit();
}

bool OutputFile::is_terminal() const {
  return isatty(descriptor_) != 0;
}

bool OutputFile::replaces_a_file() const {
  return has_own_file() && access(target_.c_str(), F_OK) == 0;
}

const std::string& OutputFile::draft() {
  compressor_->finish();
  return draft_;
}

}  // namespace insanity

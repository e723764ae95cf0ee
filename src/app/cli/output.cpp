#include "app/cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <map>

#include "app/cli/terminal.hpp"
#include "support/process.hpp"

namespace insanity::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& name) {
  if (errno == EPIPE) throw ClosedPipe();
  throw SystemError(fmt::format("cannot write {}: {}", name, system_message(errno)));
}

/// Whether the path is one like `/dev/fd/1`, which stands for a file that some process has open.
bool names_a_descriptor(const fs::path& path) {
  std::error_code error;
  const fs::path folder = fs::canonical(fs::absolute(path, error).parent_path(), error);
  return folder.filename() == "fd" && folder.string().starts_with("/proc/");
}

/// Writing to a link changes the file behind it, even one that is yet to be made.
fs::path behind_links(fs::path path) {
  constexpr int max_links = 40;
  std::error_code error;
  for (int links = 0; links < max_links && fs::is_symlink(path, error) && !names_a_descriptor(path);
       ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

fs::path full_path(const std::string& path) {
  std::error_code error;
  return path == "-" ? fs::path(path)
                     : fs::weakly_canonical(fs::absolute(behind_links(path), error), error);
}

bool is_open_as(int descriptor, const struct stat& file) {
  struct stat own{};
  return fstat(descriptor, &own) == 0 && own.st_dev == file.st_dev && own.st_ino == file.st_ino;
}

/// The descriptor by which we have the file open already, as after `>> log`.
std::optional<int> own_descriptor(const fs::path& path, const struct stat& file) {
  const auto number = parse_number<int>(path.filename().string());
  if (number && names_a_descriptor(path) && is_open_as(*number, file)) return number;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_open_as(stream, file)) return stream;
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

mode_t new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

/// Makes an empty file with a name that was free: for `a.json.gz`, `a.json.WORD.gz`, then
/// `a.json.WORD-2.gz`. A pattern such as `*.json.gz` does not match it.
std::string claim_beside(const std::string& path, std::string_view word) {
  const std::size_t stem = path.size() - compression_ending(path).size();
  for (std::size_t number = 1;; ++number) {
    std::string name = path;
    name.insert(stem, number == 1 ? fmt::format(".{}", word) : fmt::format(".{}-{}", word, number));
    const int descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor >= 0 && close(descriptor) == 0) return name;
    if (errno != EEXIST) fail(printable(name));
  }
}

}  // namespace

void tell(std::string_view kind, std::string_view message) {
  std::cerr << fmt::format("insanity: {}: {}\n", kind, message);
}

std::string as_flag(std::string_view name, std::string_view value) {
  static const std::map<std::string_view, std::string> unlike_their_names{
      {"xor_lines", "--xor"},
      {"minimal_only", "--minimal"},
      {"most_factors", "--limit"},
      {"survey_moves", "--worst"},
      {"read_puzzles", "--each with solve, count or obstacle"},
      {"write_puzzle", "'insanity show'"},
      {"write_result", "'solve --json'"},
      {"SolveOptions::shard", "'solve --shard I/K --json'"},
      {"SolveOptions::proof", "'solve --proof'"},
      {"ObstacleOptions::proof", "'obstacle --proof'"}};
  if (unlike_their_names.contains(name)) return unlike_their_names.at(name);
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return value.empty() ? flag : fmt::format("{} {}", flag, value);
}

void require_different_files(const Arguments& arguments, const std::string& first,
                             const std::string& second) {
  const std::string path = arguments.text(first, "-");
  if (path != "-" && !path.starts_with("/dev/") &&
      full_path(path) == full_path(arguments.text(second, "-")))
    throw InputError(fmt::format("{} and {} need different files", first, second));
}

void require_report_name(const Arguments& arguments) {
  const std::string path = arguments.text("--output", "-");
  if (arguments.has("--json")) require_fitting_name(path, "JSON", {".json", ".jsonl", ".ndjson"});
  if (!arguments.has("--json")) require_fitting_name(path, "plain text");
}

void require_free_name(const std::string& path, bool ours, std::string_view flag) {
  std::error_code absent;
  if (ours || !fs::exists(fs::symlink_status(path, absent))) return;
  throw InputError(fmt::format(
      "this would replace {}, which it did not write; move that, or choose another name for {}",
      printable(path), flag));
}

class Output::Buffer : public std::streambuf {
 public:
  explicit Buffer(const Output& output) : output_(output) { setp(bytes_.begin(), bytes_.end()); }

 private:
  int overflow(int byte) override {
    sync();
    return byte == traits_type::eof() ? 0 : sputc(static_cast<char>(byte));
  }

  int sync() override {
    for (std::span<char> rest(pbase(), pptr()); !rest.empty();) {
      const ssize_t written = write(output_.descriptor_, rest.data(), rest.size());
      if (written < 0 && errno != EINTR) fail(output_.name_);
      rest = rest.subspan(std::max<ssize_t>(written, 0));
    }
    setp(bytes_.begin(), bytes_.end());
    return 0;
  }

  const Output& output_;
  std::array<char, 1 << 16> bytes_{};
};

Output::Output(const std::string& path, const std::vector<std::string>& inputs)
    : buffer_(std::make_unique<Buffer>(*this)), compressor_(stream_, path) {
  stream_.rdbuf(buffer_.get());
  stream_.exceptions(std::ios::badbit);
  if (path != "-" && path != "/dev/stdout") open_file(path, inputs);
}

Output::Output(const Arguments& arguments)
    : Output(arguments.text("--output", "-"), arguments.operands()) {}

Output::Output(const Arguments& arguments, const std::string& flag)
    : Output(arguments.text(flag), arguments.operands()) {
  if (arguments.text(flag) != "/dev/null" &&
      full_path(arguments.text(flag)) == full_path(arguments.text("--output", "-")))
    throw InputError(flag + " and the result need different files");
}

void Output::open_file(const std::string& path, const std::vector<std::string>& inputs) {
  name_ = printable(path);
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail(name_);
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (S_ISREG(old.st_mode) &&
        (input == "-" ? is_open_as(STDIN_FILENO, old) : fs::equivalent(path, input, absent))) {
      throw InputError(name_ + " is an input, and writing the output there would destroy it");
    }
  }
  target_ = behind_links(path);
  const std::optional<int> own = exists ? own_descriptor(target_, old) : std::nullopt;
  if (own || names_a_descriptor(target_) || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = own ? fcntl(*own, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                      : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) fail(name_);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail(name_);
  temporary_ = fs::path(target_).parent_path() / ".insanity-XXXXXX";
  cleanup_.emplace(temporary_.c_str());
  descriptor_ = mkostemp(temporary_.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail(name_);
  if (!exists) fchmod(descriptor_, new_file_mode());
  in_place_ = exists && !inherit_access(descriptor_, target_, old);
}

/// The room is reserved first and signals wait, so that only SIGKILL can leave half of it.
void Output::copy_over_target() const {
  const off_t size = lseek(descriptor_, 0, SEEK_CUR);
  const int target = open(target_.c_str(), O_WRONLY | O_CLOEXEC);
  if (target < 0) fail(name_);
  const GentleStop uninterrupted;
  bool copied =
      size == 0 || fallocate(target, FALLOC_FL_KEEP_SIZE, 0, size) == 0 || errno == EOPNOTSUPP;
  for (off_t done = 0; copied && done < size;)
    copied = sendfile(target, descriptor_, &done, size - done) > 0;
  copied = copied && ftruncate(target, size) == 0;
  if (close(target) != 0 || !copied) fail(name_);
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
  compressor_.finish();
  if (!cleanup_) return;
  // Some file systems report a full disk only now.
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail(name_);
  if (in_place_) {
    copy_over_target();
    return;
  }
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail(name_);
  cleanup_.reset();
}

bool Output::replaces_a_file() const {
  return has_own_file() && access(target_.c_str(), F_OK) == 0;
}

const std::string& Output::draft() {
  compressor_.finish();
  return temporary_;
}

void Output::commit_beside() {
  target_ = claim_beside(target_, "unfinished");
  name_ = printable(target_);
  in_place_ = false;
  commit();
  tell("note", "what this run found is in " + name_);
}

bool Output::set_aside() {
  const std::string aside = claim_beside(target_, "earlier");
  if (rename(target_.c_str(), aside.c_str()) != 0) {
    unlink(aside.c_str());
    return false;
  }
  in_place_ = false;
  tell("note",
       fmt::format("what {} held is not from this run, and is now in {}", name_, printable(aside)));
  return true;
}

}  // namespace insanity::cli

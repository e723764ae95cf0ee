#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "insanity/error.hpp"

namespace insanity {

/// Of `a.SVG.gz`, these are `.gz` and `.svg`. Either may be empty.
std::string_view compression_ending(std::string_view path);
std::string format_ending(std::string_view path);

/// Throws `InputError` if the name ends as files of a known format do, and not in one of the
/// endings that are `fitting` for `content`. An ending such as `.txt` or `.out` promises nothing.
void require_fitting_name(std::string_view path, std::string_view content,
                          std::initializer_list<std::string_view> fitting = {});

/// What a file is to hold. With `other`, the caller sees to its name.
enum class Content : std::uint8_t { other, puzzle, certificate, vipr };

/// The path that is written in place of a link, even if that file is yet to be made.
std::string behind_links(const std::string& path);

/// A file could not be written.
class FileError : public SystemError {
 public:
  FileError(const std::string& name, int number);

  /// The value of `errno`.
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

class Compressor;

/// A file that is written whole or not at all, by way of a draft in its folder. It keeps its owner
/// and its permissions, and is compressed if its name ends in `.gz`, `.bz2`, `.xz` or `.zst`.
/// A device, a pipe or a file that the process has open already is added to, and `-` is standard
/// output. Open it before the work, so that a bad path costs no time. A failure throws `FileError`.
class OutputFile {
 public:
  /// Throws `InputError` if the name promises another format than `content` has. `check` is called
  /// before each block is written, and may throw to stop.
  explicit OutputFile(const std::string& path, Content content = Content::other,
                      std::function<void()> check = {});
  ~OutputFile();

  std::ostream& stream();
  /// Without this, a file stays as it was. A later call adds to it.
  void commit();
  /// Commits to another path in the same folder, and leaves the first as it was.
  void commit_to(const std::string& path);

  /// What messages call it, and its path behind any links.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& target() const { return target_; }
  [[nodiscard]] bool is_terminal() const;
  /// False for what is only added to.
  [[nodiscard]] bool has_own_file() const { return !draft_.empty(); }
  /// As things are now, since another process may have written the file meanwhile.
  [[nodiscard]] bool replaces_a_file() const;
  /// Before a commit, the path of a file with all that was written so far.
  const std::string& draft();

  /// Removes this process's drafts, for an end that runs no destructors. Safe in a signal handler.
  static void remove_drafts();

 private:
  void open_file(const std::string& path);
  void write_block(std::string_view bytes) const;
  void copy_over_target() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  std::string target_;
  std::string draft_;
  bool renamed_ = false;
  /// Whether a new file could not get the old one's owner, so that the old one must be written to.
  bool in_place_ = false;
  std::function<void()> check_;
  std::unique_ptr<Compressor> compressor_;
};

}  // namespace insanity

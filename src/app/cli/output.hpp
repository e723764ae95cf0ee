#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "app/cli/arguments.hpp"
#include "app/cli/signals.hpp"
#include "insanity/answers.hpp"
#include "insanity/compressor.hpp"
#include "support/file_names.hpp"

namespace insanity::cli {

/// One line on standard error.
void tell(std::string_view kind, std::string_view message);

/// The program's `OptionWording`.
std::string as_flag(std::string_view name, std::string_view value);

/// Throws `InputError` if both flags name one file, so that one output would replace the other.
void require_different_files(const Arguments& arguments, const std::string& first,
                             const std::string& second);

/// Throws `InputError` if the name of `--output` promises other than text, or JSON with `--json`.
void require_report_name(const Arguments& arguments);

/// For a file whose name the user did not give, but that follows from `flag`. Throws `InputError`
/// if the name is taken, unless by a file that is `ours`.
void require_free_name(const std::string& path, bool ours, std::string_view flag);

/// Thrown when nobody reads the output any more, as after `| head`.
class ClosedPipe : public std::exception {};

/// Standard output, or a file that is written whole or not at all. Open it before the work, so that
/// a bad path costs no time. It is compressed if its name ends in `.gz`, `.bz2`, `.xz` or `.zst`.
/// A failed write throws `SystemError`.
class Output {
 public:
  /// `path` may be `-`. Refuses to replace one of the `inputs`.
  explicit Output(const std::string& path, const std::vector<std::string>& inputs = {});
  /// Takes the path from `--output`.
  explicit Output(const Arguments& arguments);
  /// A second output, with its path from a flag. Refuses the path of the first.
  Output(const Arguments& arguments, const std::string& flag);
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  std::ostream& stream() { return compressor_.stream(); }
  [[nodiscard]] TableStyle style() const;
  /// What messages call it, and its path behind any links.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& target() const { return target_; }
  /// As things are now, since another run may have written the file meanwhile.
  [[nodiscard]] bool replaces_a_file() const;
  /// False for a pipe, a device, or a file that was open already.
  [[nodiscard]] bool has_own_file() const { return !temporary_.empty(); }

  /// Without this, a file stays as it was. A later call adds to it.
  void commit();

  // These three are for an output that `replaces_a_file`. A new name is one that is not taken, and
  // a note tells it.

  /// The path of a file with all that was written so far.
  const std::string& draft();
  /// Commits to `NAME.unfinished` in place of `NAME`.
  void commit_beside();
  /// Renames the old file to `NAME.earlier`, and tells whether that was allowed.
  bool set_aside();

 private:
  class Buffer;

  void open_file(const std::string& path, const std::vector<std::string>& inputs);
  void copy_over_target() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  std::string target_;
  std::string temporary_;
  std::optional<RemovedOnSignal> cleanup_;
  /// Whether a new file could not get the old one's owner, so that the old one must be written to.
  bool in_place_ = false;
  std::unique_ptr<Buffer> buffer_;
  std::ostream stream_{nullptr};
  Compressor compressor_;
};

}  // namespace insanity::cli

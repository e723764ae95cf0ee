#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"
#include "cli/signals.hpp"
#include "insanity/compressor.hpp"
#include "render/tower_table.hpp"
#include "support/file_names.hpp"

namespace insanity::cli {

/// One line on standard error.
void tell(std::string_view kind, std::string_view message);

/// The program's `OptionWording`.
std::string as_flag(std::string_view name, std::string_view value);

/// Throws `InputError` if both flags name one file, so that one output would replace the other.
void require_different_files(const Arguments& arguments, const std::string& first,
                             const std::string& second);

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
  [[nodiscard]] bool replaces_a_file() const { return replaces_; }
  /// False for a pipe, a device, or a file that was open already.
  [[nodiscard]] bool has_own_file() const { return !temporary_.empty(); }

  /// Without this, a file stays as it was. A later call adds to it.
  void commit();

 private:
  class Buffer;

  void open_file(const std::string& path, const std::vector<std::string>& inputs);
  void copy_over_target() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  std::string target_;
  std::string temporary_;
  std::optional<RemovedOnSignal> cleanup_;
  bool replaces_ = false;
  /// Whether a new file could not get the old one's owner, so that the old one must be written to.
  bool in_place_ = false;
  std::unique_ptr<Buffer> buffer_;
  std::ostream stream_{nullptr};
  Compressor compressor_;
};

}  // namespace insanity::cli

#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "app/cli/arguments.hpp"
#include "insanity/answers.hpp"
#include "insanity/files.hpp"

namespace insanity::cli {

/// One line on standard error.
void tell(std::string_view kind, std::string_view message);

/// The columns of the terminal at a descriptor, or else `COLUMNS`, or else 80.
std::size_t terminal_width(int descriptor);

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

/// An output of the program, which never replaces one of its inputs.
class Output : public OutputFile {
 public:
  explicit Output(const std::string& path, const std::vector<std::string>& inputs = {},
                  Content content = Content::other);
  /// Takes the path from `--output`.
  explicit Output(const Arguments& arguments);
  /// A second output, with its path from a flag. Refuses the path of the first.
  Output(const Arguments& arguments, const std::string& flag, Content content);

  [[nodiscard]] TableStyle style() const;

  // These two are for an output that `replaces_a_file`. A new name is one that is not taken, and
  // a note tells it.

  /// Commits to `NAME.unfinished` in place of `NAME`.
  void commit_beside();
  /// Renames the old file to `NAME.earlier`, and tells whether that was allowed.
  bool set_aside();
};

}  // namespace insanity::cli

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "support/budget.hpp"

namespace insanity {

/// The system's words for an `errno` value.
std::string system_message(int error);

/// A shell command that runs when this is destroyed or the program ends, even by SIGKILL. A helper
/// process waits for that on a pipe, which a child of `fork` does not inherit.
class LastWill {
 public:
  /// The command may use `argument` as `"$1"`. Throws `SystemError` if the helper cannot start.
  explicit LastWill(const std::string& command, const std::string& argument);
  ~LastWill();
  LastWill(const LastWill&) = delete;
  LastWill& operator=(const LastWill&) = delete;

 private:
  pid_t helper_ = 0;
  int pipe_ = -1;
};

/// A private folder under `TMPDIR`, removed with its contents on destruction or when we are killed.
class TemporaryFolder {
 public:
  TemporaryFolder();

  [[nodiscard]] std::string file(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
  std::optional<LastWill> removal_;
};

struct Redirections {
  std::string input = "/dev/null";
  std::string output;
  std::string errors;
};

struct Exit {
  bool by_signal = false;
  /// The exit code, or the signal's number.
  int code = 0;
  double peak_memory_mb = 0;
  /// In user and system mode, with that of the children that it waited for.
  double cpu_seconds = 0;
};

/// Runs a program from the `PATH`, with no shell, and waits for it. Neither it nor its children
/// survive this call or this program.
/// Throws `SystemError` if it cannot start, and `Stopped`, having killed it, if the budget ends.
Exit run_process(std::vector<std::string> command, const Redirections& files, const Budget& budget);

/// Fills a file in a `TemporaryFolder`, for a program to read. Throws `SystemError` if that fails.
void write_scratch_file(const std::string& path, const std::function<void(std::ostream&)>& write);

/// The bytes of a file that a program wrote, or none if it is missing.
std::string contents_of(const std::string& path);

/// A program's last line on standard error, which is usually its complaint.
std::string last_words(const Redirections& files);

/// Splits a command into words at blanks. Quotes and backslashes group as in a shell, and nothing
/// is expanded. Throws `InputError` for an open quote or an empty command.
std::vector<std::string> split_command(std::string_view command);

}  // namespace insanity

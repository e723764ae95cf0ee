#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/budget.hpp"

namespace insanity {

/// The system's words for an `errno` value.
std::string system_message(int error);

/// A private folder under `TMPDIR`, removed with its contents on destruction.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] std::string file(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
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
};

/// Runs a program from the `PATH`, with no shell, and waits for it. None of its children survive.
/// Throws `SystemError` if it cannot start, and `Stopped`, having killed it, if the budget ends.
Exit run_process(std::vector<std::string> command, const Redirections& files, const Budget& budget);

/// Splits a command into words at blanks. Quotes and backslashes group as in a shell, and nothing
/// is expanded. Throws `InputError` for an open quote or an empty command.
std::vector<std::string> split_command(std::string_view command);

}  // namespace insanity

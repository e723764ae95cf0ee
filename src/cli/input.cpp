#include "cli/input.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <utility>

#include "cli/output.hpp"
#include "insanity/formats.hpp"
#include "support/process.hpp"

namespace insanity::cli {

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : printable(path)) {
  if (path == "-") {
    static bool taken = false;
    if (std::exchange(taken, true)) throw InputError("only one input can be '-', standard input");
    return;
  }
  file_.open(path, std::ios::binary);
  int error = file_ ? 0 : errno;
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) error = EISDIR;
  if (error != 0)
    throw SystemError(fmt::format("cannot read {}: {}", name_, system_message(error)));
}

std::istream& Input::stream() {
  return file_.is_open() ? file_ : std::cin;
}

Puzzle load_puzzle(const std::string& path, const Arguments& arguments) {
  Input input(path);
  ReadResult read =
      read_puzzle(input.stream(), {.source = input.name(), .faces = arguments.text("--faces")});
  for (const std::string& warning : read.warnings) tell("warning", warning);
  return std::move(read.puzzle);
}

Puzzle load_puzzle(const Arguments& arguments) {
  return load_puzzle(arguments.text("FILE"), arguments);
}

}  // namespace insanity::cli

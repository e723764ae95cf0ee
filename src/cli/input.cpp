#include "cli/input.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <utility>

#include "cli/output.hpp"
#include "formats/face_order.hpp"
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

std::optional<Shape> shape_from(const Arguments& arguments) {
  if (!arguments.has("--shape")) return std::nullopt;
  return parse_shape(arguments.text("--shape") + (arguments.has("--no-flip") ? " no-flip" : ""),
                     "--shape");
}

Puzzle load_puzzle(const std::string& path, const Arguments& arguments) {
  Input input(path);
  ReadResult read = read_puzzle(
      input.stream(),
      {.source = input.name(), .faces = arguments.text("--faces"), .shape = shape_from(arguments)});
  const Shape& shape = read.puzzle.shape();
  if (arguments.has("--no-flip") && shape.rotation_count() != shape.side_count()) {
    throw InputError(fmt::format("{}: its shape is '{}', which --no-flip contradicts", input.name(),
                                 shape.name()));
  }
  for (const std::string& warning : read.warnings) tell("warning", warning);
  return std::move(read.puzzle);
}

Puzzle load_puzzle(const Arguments& arguments) {
  return load_puzzle(arguments.text("FILE"), arguments);
}

}  // namespace insanity::cli

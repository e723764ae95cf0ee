#include "cli/input.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <utility>

#include "cli/output.hpp"
#include "insanity/formats.hpp"
#include "io/face_order.hpp"
#include "puzzle/pieces.hpp"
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

namespace {

ReadResult read_and_warn(const std::string& path, const Arguments& arguments) {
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
  return read;
}

}  // namespace

Puzzle load_puzzle(const std::string& path, const Arguments& arguments) {
  return read_and_warn(path, arguments).puzzle;
}

std::vector<Puzzle> load_puzzles(const Arguments& arguments) {
  return {load_puzzle(arguments)};
}

Puzzle load_cubes_in_hand(const Arguments& arguments, std::string_view command,
                          bool needs_handedness) {
  ReadResult read = read_and_warn(arguments.text("FILE"), arguments);
  require_cubes(read.puzzle.shape(), command);
  if (needs_handedness && read.pairs_only) {
    tell("warning",
         "the file lists only opposite pairs, which carry no handedness, so your cubes may be "
         "mirror images of these; a header line or --faces says which face is which");
  }
  return std::move(read.puzzle);
}

Puzzle load_puzzle(const Arguments& arguments) {
  return load_puzzle(arguments.text("FILE"), arguments);
}

}  // namespace insanity::cli

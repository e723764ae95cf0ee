#include "app/cli/input.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <set>
#include <utility>

#include "app/cli/output.hpp"
#include "insanity/formats.hpp"
#include "insanity/rules.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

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

std::vector<Rule> rules_from(const Arguments& arguments) {
  std::vector<Rule> rules;
  if (arguments.has("--rules")) {
    Input input(arguments.text("--rules"));
    rules = read_rules(input.stream(), input.name());
  }
  for (const std::string& text : arguments.all("--require"))
    rules.push_back(parse_rule(text, true));
  for (const std::string& text : arguments.all("--forbid"))
    rules.push_back(parse_rule(text, false));
  return rules;
}

std::vector<ReadResult> read_and_warn(const std::string& path, const Arguments& arguments) {
  const std::vector<Rule> rules = rules_from(arguments);
  Input input(path);
  const ReadOptions options{.source = input.name(),
                            .faces = arguments.text("--faces"),
                            .shape = shape_from(arguments),
                            .wording = as_flag,
                            .layout = arguments.choice("--layout", FileLayout::rows),
                            .shared = arguments.has("OTHER") || arguments.has("SOLUTION")};
  std::vector<ReadResult> all;
  if (arguments.has("--each")) all = read_puzzles(input.stream(), options);
  if (!arguments.has("--each")) all.push_back(read_puzzle(input.stream(), options));
  // Each warning is told once, with the first puzzle that it is about.
  constexpr std::size_t most_warnings = 20;
  std::set<std::string> told;
  for (std::size_t number = 1; ReadResult & read : all) {
    const Shape& shape = read.puzzle.shape();
    if (arguments.has("--no-flip") && shape.rotation_count() != shape.side_count()) {
      throw InputError(fmt::format("{}: its shape is '{}', which --no-flip contradicts{}",
                                   input.name(), shape.name(), in_puzzle(read.name)));
    }

    if (!rules.empty()) read.puzzle = read.puzzle.under(rules);
    for (const std::string warning : read.warnings) {
      if (told.size() == most_warnings || !told.insert(warning).second) continue;
      const std::string name = read.name.empty() ? "" : ", " + quote(read.name);
      tell("warning", all.size() > 1
                          ? fmt::format("{} (first in puzzle {}{})", warning, number, name)
                          : warning + in_puzzle(arguments.has("--each") ? read.name : ""));
    }
    ++number;
  }
  return all;
}

}  // namespace

std::optional<Encoding> encoding_from(const Arguments& arguments) {
  if (!arguments.has("--encoding")) return std::nullopt;
  return parse_encoding(arguments.text("--encoding"));
}

GenerateOptions family_from(const Arguments& arguments) {
  GenerateOptions options;
  options.family = arguments.choice("--family", options.family);
  if (arguments.has("--constant")) options.constant = arguments.text("--constant");
  options.skip_full = arguments.has("--skip-full");
  options.width = arguments.whole("--width");
  if (arguments.has("--evenness"))
    options.evenness = parse_number<double>(arguments.text("--evenness")).value_or(-1);
  options.shape = shape_from(arguments).value_or(options.shape);
  if (options.shape.is_cube()) arguments.forbid({"--no-flip"}, "without --shape prism:K");
  return options;
}

Puzzle load_puzzle(const std::string& path, const Arguments& arguments) {
  return std::move(read_and_warn(path, arguments).front().puzzle);
}

std::vector<ReadResult> load_puzzles(const Arguments& arguments) {
  return read_and_warn(arguments.text("FILE"), arguments);
}

ReadResult load_pieces_in_hand(const Arguments& arguments) {
  ReadResult read = std::move(read_and_warn(arguments.text("FILE"), arguments).front());
  if (read.pairs_only) tell("warning", handedness_warning(as_flag));
  return read;
}

Puzzle load_puzzle(const Arguments& arguments) {
  return load_puzzle(arguments.text("FILE"), arguments);
}

}  // namespace insanity::cli

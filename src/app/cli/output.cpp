#include "app/cli/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <iostream>
#include <map>

#include "support/text.hpp"

namespace insanity::cli {
namespace {

namespace fs = std::filesystem;

/// Empty if it is unset.
std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? value : "";
}

fs::path full_path(const std::string& path) {
  std::error_code error;
  return path == "-" ? fs::path(path)
                     : fs::weakly_canonical(fs::absolute(behind_links(path), error), error);
}

std::string unless_an_input(const std::string& path, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (path != "-" && path != "/dev/stdout" && fs::is_regular_file(path, absent) &&
        fs::equivalent(path, input == "-" ? "/dev/stdin" : input, absent)) {
      throw InputError(printable(path) +
                       " is an input, and writing the output there would destroy it");
    }
  }
  return path;
}

/// Makes an empty file with a name that was free: for `a.json.gz`, `a.json.WORD.gz`, then
/// `a.json.WORD-2.gz`. A pattern such as `*.json.gz` does not match it.
std::string claim_beside(const std::string& path, std::string_view word) {
  const std::size_t stem = path.size() - compression_ending(path).size();
  for (std::size_t number = 1;; ++number) {
    std::string name = path;
    name.insert(stem, number == 1 ? fmt::format(".{}", word) : fmt::format(".{}-{}", word, number));
    const int descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor >= 0 && close(descriptor) == 0) return name;
    if (errno != EEXIST) throw FileError(printable(name), errno);
  }
}

}  // namespace

void tell(std::string_view kind, std::string_view message) {
  std::cerr << fmt::format("insanity: {}: {}\n", kind, message);
}

std::size_t terminal_width(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return size.ws_col;
  return std::max<std::size_t>(parse_number<std::size_t>(environment("COLUMNS")).value_or(80), 20);
}

std::string as_flag(std::string_view name, std::string_view value) {
  static const std::map<std::string_view, std::string> unlike_their_names{
      {"xor_lines", "--xor"},
      {"minimal_only", "--minimal"},
      {"most_factors", "--limit"},
      {"survey_moves", "--worst"},
      {"read_puzzles", "--each with solve, count or obstacle"},
      {"write_puzzle", "'insanity show'"},
      {"write_result", "'solve --json'"},
      {"SolveOptions::shard", "'solve --shard I/K --json'"},
      {"SolveOptions::proof", "'solve --proof'"},
      {"ObstacleOptions::proof", "'obstacle --proof'"}};
  if (unlike_their_names.contains(name)) return unlike_their_names.at(name);
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return value.empty() ? flag : fmt::format("{} {}", flag, value);
}

void require_different_files(const Arguments& arguments, const std::string& first,
                             const std::string& second) {
  const std::string path = arguments.text(first, "-");
  if (path != "-" && !path.starts_with("/dev/") &&
      full_path(path) == full_path(arguments.text(second, "-")))
    throw InputError(fmt::format("{} and {} need different files", first, second));
}

void require_report_name(const Arguments& arguments) {
  const std::string path = arguments.text("--output", "-");
  if (arguments.has("--json")) require_fitting_name(path, "JSON", {".json", ".jsonl", ".ndjson"});
  if (!arguments.has("--json")) require_fitting_name(path, "plain text");
}

void require_free_name(const std::string& path, bool ours, std::string_view flag) {
  std::error_code absent;
  if (ours || !fs::exists(fs::symlink_status(path, absent))) return;
  throw InputError(fmt::format(
      "this would replace {}, which it did not write; move that, or choose another name for {}",
      printable(path), flag));
}

Output::Output(const std::string& path, const std::vector<std::string>& inputs, Content content)
    : OutputFile(unless_an_input(path, inputs), content) {}

Output::Output(const Arguments& arguments)
    : Output(arguments.text("--output", "-"), arguments.operands()) {}

Output::Output(const Arguments& arguments, const std::string& flag, Content content)
    : Output(arguments.text(flag), arguments.operands(), content) {
  if (arguments.text(flag) != "/dev/null" &&
      full_path(arguments.text(flag)) == full_path(arguments.text("--output", "-")))
    throw InputError(flag + " and the result need different files");
}

TableStyle Output::style() const {
  const bool terminal = is_terminal();
  return {.colored = terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb",
          .shortened = terminal};
}

void Output::commit_beside() {
  commit_to(claim_beside(target(), "unfinished"));
  tell("note", "what this run found is in " + name());
}

bool Output::set_aside() {
  const std::string aside = claim_beside(target(), "earlier");
  if (rename(target().c_str(), aside.c_str()) != 0) {
    unlink(aside.c_str());
    return false;
  }
  tell("note", fmt::format("what {} held is not from this run, and is now in {}", name(),
                           printable(aside)));
  return true;
}

}  // namespace insanity::cli

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <sstream>

#include "app/cli/commands/commands.hpp"
#include "app/cli/stored_answers.hpp"

namespace insanity::cli {
namespace {

void write_unique(const Census& census, const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw SystemError(
        fmt::format("cannot make {}: {}", printable(folder.string()), error.message()));
  std::map<std::string, std::string> files;
  for (const Puzzle& puzzle : census.unique) {
    std::ostringstream text;
    write_puzzle(text, puzzle);
    const std::string path = folder / fmt::format("unique-{:03}.txt", files.size() + 1);
    require_free_name(path, opening_of(path) == text.view(), "--write");
    files[path] = text.str();
  }
  for (const auto& [path, text] : files) {
    Output file(path);
    file.stream() << text;
    file.commit();
  }
}

ExitCode run_census(const Arguments& arguments) {
  require_report_name(arguments);
  Output output(arguments);
  const Census census = take_census();
  if (arguments.has("--write")) write_unique(census, arguments.text("--write"));
  const Answer answer = answer_of(census);
  if (arguments.has("--json")) answer.write_json(output.stream());
  if (!arguments.has("--json")) answer.write_text(output.stream(), {});
  output.commit();
  return ExitCode::done;
}

}  // namespace

Command census_command() {
  return {.name = "census",
          .summary = "Tabulate all sets of four different cubes in four colors by their towers",
          .examples = {"census --write unique-puzzles"},
          .options = options::join(
              {{{"--write", "FOLDER", "write one puzzle of each class that has exactly one tower"}},
               options::report()}),
          .run = run_census};
}

}  // namespace insanity::cli

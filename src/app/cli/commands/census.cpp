#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <map>
#include <sstream>

#include "app/cli/commands/commands.hpp"
#include "app/cli/options.hpp"
#include "app/cli/output.hpp"
#include "app/cli/stored_answers.hpp"
#include "insanity/formats.hpp"
#include "insanity/makers.hpp"
#include "io/json_writer.hpp"
#include "render/table.hpp"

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
  Census census = take_census();
  if (arguments.has("--write")) write_unique(census, arguments.text("--write"));
  Census::Entry all;
  TextRows rows{{"towers", "sets", "classes"}};
  for (const auto& [towers, entry] : census.by_towers) {
    all = {.sets = all.sets + entry.sets, .classes = all.classes + entry.classes};
    rows.push_back(
        {std::to_string(towers), std::to_string(entry.sets), std::to_string(entry.classes)});
  }
  if (arguments.has("--json")) {
    write_json(output.stream(), [&](JsonWriter& json) {
      const auto count = [&](std::string_view key, std::uint64_t number) {
        json.member(key, std::to_string(number));
      };
      count("cube_kinds", census.cube_kinds);
      count("sets", all.sets);
      count("classes", all.classes);
      count("unsolvable", census.by_towers[0].sets);
      count("unsolvable_classes", census.by_towers[0].classes);
      count("unique", census.by_towers[1].sets);
      count("unique_classes", census.by_towers[1].classes);
      json.key("by_towers").list([&] {
        for (const auto& entry : census.by_towers) {
          json.object([&] {
            count("towers", entry.first);
            count("sets", entry.second.sets);
            count("classes", entry.second.classes);
          });
        }
      });
    });
  } else {
    output.stream() << fmt::format(
        "{} kinds of cube show all four colors, and make {} of four different kinds.\n"
        "Sets that differ only by recoloring are one class, and there are {}.\n\n",
        census.cube_kinds, count_of(all.sets, "set"), all.classes);
    write_table(output.stream(), rows);
  }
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

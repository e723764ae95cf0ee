#include "app/cli/parser.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "insanity/files.hpp"

namespace insanity::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Option& option) {
  const std::string names =
      option.short_name.empty() ? option.name : option.short_name + "," + option.name;
  if (!option.is_operand() && option.value.empty())
    return app.add_flag(names)->disable_flag_override();
  CLI::Option* declared = app.add_option(names)->required(option.required);
  if (!option.repeatable) return declared;
  declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  return option.is_operand() ? declared->expected(1, -1)->allow_extra_args() : declared;
}

Request parse_options(const Command& command, int argc, const char* const* argv) {
  CLI::App app;
  std::vector<const CLI::Option*> declared;
  declared.reserve(command.options.size());
  for (const Option& option : command.options) declared.push_back(declare(app, option));
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return {.text = help_for(command)};
  } catch (const CLI::ParseError& error) {
    throw InputError(
        fmt::format("{}; see 'insanity {} --help'", printable(error.what()), command.name));
  }
  Request request{.command = &command, .arguments = Arguments(command.name)};
  for (std::size_t index = 0; index < declared.size(); ++index) {
    const Option& option = command.options[index];
    const auto& values = declared[index]->results();
    if (values.size() > 1 && !option.repeatable && !option.value.empty()) {
      throw InputError(option.name + " is given more than once");
    }
    if (!values.empty()) request.arguments.set(option.name, values);
  }
  const std::string ending = format_ending(request.arguments.text("--output", "-"));
  if (app.get_option_no_throw("--json") != nullptr &&
      (ending == ".json" || ending == ".jsonl" || ending == ".ndjson"))
    request.arguments.set("--json", {"true"});
  return request;
}

}  // namespace

Request parse(std::span<const CommandGroup> groups, int argc, const char* const* argv) {
  if (argc < 2) throw InputError("a command is needed\n\n" + overview(groups));
  const std::string_view first = argv[1];
  if (first == "--version") return {.text = version()};
  if (first == "--man") return {.text = manual(groups)};
  const bool wants_help = first == "--help" || first == "-h" || first == "help";
  if (wants_help && argc == 2) return {.text = overview(groups)};
  const std::string_view name = wants_help ? argv[2] : first;
  for (const CommandGroup& group : groups) {
    for (const Command& command : group.commands) {
      if (command.name != name) continue;
      return wants_help ? Request{.text = help_for(command)}
                        : parse_options(command, argc - 1, argv + 1);
    }
  }
  throw InputError(quote(name) + " is not a command; see 'insanity --help'");
}

}  // namespace insanity::cli

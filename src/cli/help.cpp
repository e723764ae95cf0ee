#include "cli/help.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "sat/backend.hpp"

namespace insanity::cli {
namespace {

constexpr std::string_view description =
    "Solves generalized Instant Insanity: stack n cubes so that no color repeats on a side.";

constexpr std::array<std::string_view, 5> exit_meanings{
    "done; for solve, decode and merge, a tower was found; for verify, it is valid",
    "a definite no: there is no tower, or verify rejects it",
    "bad usage, bad input, or a failure to read, write or start something",
    "undecided: a limit was reached, or the run was interrupted",
    "internal fault: an answer failed its check, or two engines disagree"};

/// A term, and its meaning wrapped in a column that starts at `indent`.
std::string entry(const std::string& term, std::string_view meaning, std::size_t indent) {
  constexpr std::size_t width = 100;
  std::string text;
  std::string line = "  " + term + " ";
  std::vector<std::string_view> words;
  split(meaning, " ", words);
  line.resize(std::max(line.size(), indent - 1), ' ');
  for (const std::string_view word : words) {
    if (line.size() + word.size() >= width) {
      text += std::exchange(line, std::string(indent - 1, ' ')) + "\n";
    }
    line += fmt::format(" {}", word);
  }
  return text + line + "\n";
}

std::string term_for(const Option& option) {
  return fmt::format("{}{}{}{}{}", option.short_name, option.short_name.empty() ? "" : ", ",
                     option.name, option.value.empty() ? "" : " ", option.value);
}

std::string synopsis(const Command& command) {
  std::string line = "insanity " + command.name;
  for (const Option& option : command.options) {
    if (!option.is_operand() && !option.required) continue;
    const std::string term = term_for(option) + (option.repeatable ? "..." : "");
    line += option.required ? " " + term : " [" + term + "]";
  }
  return line + " [OPTIONS]";
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '-') escaped += '\\';
    escaped += c == '\'' ? "\\(aq" : std::string(1, c);
  }
  return escaped + "\n";
}

}  // namespace

std::string version() {
  return fmt::format("insanity {} ({})\n", INSANITY_VERSION, sat::backend_name());
}

std::string overview(std::span<const Command> commands) {
  std::string text =
      fmt::format("{}\n\nUsage: insanity COMMAND [OPTIONS]\n\nCommands:\n", description);
  for (const Command& command : commands) text += entry(command.name, command.summary, 12);
  text += "\nExit codes:\n";
  for (std::size_t code = 0; code < exit_meanings.size(); ++code) {
    text += entry(std::to_string(code), exit_meanings[code], 5);
  }
  return text + fmt::format(
                    "\nExample:\n  insanity {}\n\n'insanity COMMAND --help' tells more, and "
                    "'insanity --version' the version.\n",
                    commands.front().examples.front());
}

std::string help_for(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n\n", command.summary, synopsis(command));
  for (const Option& option : command.options) text += entry(term_for(option), option.help, 26);
  text += command.examples.size() == 1 ? "\nExample:\n" : "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  insanity " + example + "\n";
  return text;
}

std::string manual(std::span<const Command> commands) {
  std::string page = fmt::format(
      ".TH INSANITY 1 \"\" \"insanity {}\"\n.SH NAME\ninsanity \\- solver for generalized Instant "
      "Insanity\n"
      ".SH SYNOPSIS\n.B insanity\nCOMMAND [OPTIONS]\n.SH DESCRIPTION\n{}.SH COMMANDS\n",
      INSANITY_VERSION, roff(description));
  for (const Command& command : commands) {
    page += ".SS " + roff(synopsis(command)) + roff(command.summary + ".");
    for (const Option& option : command.options)
      page += ".TP\n.B " + roff(term_for(option)) + roff(option.help);
    page += ".PP\n.EX\n";
    for (const std::string& example : command.examples) page += roff("insanity " + example);
    page += ".EE\n";
  }
  page += ".SH EXIT STATUS\n";
  for (std::size_t code = 0; code < exit_meanings.size(); ++code)
    page += fmt::format(".TP\n.B {}\n{}", code, roff(exit_meanings[code]));
  return page;
}

}  // namespace insanity::cli

#include "app/cli/parser.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/cli/output.hpp"
#include "insanity/solve.hpp"

namespace insanity::cli {
namespace {

constexpr std::string_view description =
    "Solves generalized Instant Insanity: stack n cubes so that no color repeats on a side.";

constexpr std::array<std::string_view, 5> exit_meanings{
    "done; for solve, decode and merge, a tower was found; for verify and check, it is valid",
    "a definite no: there is no tower, or verify or check rejects what it was given",
    "bad usage, bad input, or a failure to read, write or start something",
    "undecided: a limit was reached, or the run was interrupted",
    "internal fault: an answer failed its check, or two engines disagree"};

/// Breaks a text between words, so that it fits the terminal. It goes on from `line`, and each
/// further line starts at `indent` and follows one that ends in `continued`.
std::string wrapped(std::string_view text, std::string line = "", std::size_t indent = 0,
                    std::string_view continued = "") {
  constexpr std::size_t widest = 100;
  const std::size_t width = std::min(terminal_width(STDOUT_FILENO), widest) - continued.size();
  std::string lines;
  std::vector<std::string_view> words;
  split(text, " ", words);
  bool in_quotes = false;
  for (bool first = true; const std::string_view word : words) {
    if (!first && !in_quotes && line.size() + 1 + word.size() > width) {
      lines += fmt::format("{}{}\n", std::exchange(line, std::string(indent, ' ')), continued);
    } else if (!first) {
      line += ' ';
    }
    line += word;
    first = false;
    // A backslash would not continue a command there.
    if (!continued.empty() && std::ranges::count(word, '\'') % 2 != 0) in_quotes = !in_quotes;
  }
  return lines + line + "\n";
}

/// A term, and its meaning in a column that starts at `indent`.
std::string entry(const std::string& term, std::string_view meaning, std::size_t indent) {
  return wrapped(meaning, fmt::format("  {:<{}}  ", term, indent - 4), indent);
}

std::string example_line(const std::string& example) {
  return wrapped("insanity " + example, "  ", 6, " \\");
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

std::string manual_section(const Command& command) {
  std::string text = ".SS " + roff(synopsis(command)) + roff(command.summary + ".");
  for (const Option& option : command.options)
    text += ".TP\n.B " + roff(term_for(option)) + roff(option.help);
  text += ".PP\n.EX\n";
  for (const std::string& example : command.examples) text += roff("insanity " + example);
  return text + ".EE\n";
}

}  // namespace

std::string version() {
  return fmt::format("insanity {} ({})\n", INSANITY_VERSION, linked_solvers());
}

std::string overview(std::span<const CommandGroup> groups) {
  std::string text = wrapped(description) + "\nUsage: insanity COMMAND [OPTIONS]\n";
  for (const CommandGroup& group : groups) {
    text += fmt::format("\n{}:\n", group.job);
    for (const Command& command : group.commands) text += entry(command.name, command.summary, 12);
  }
  text += "\nExit codes:\n";
  for (std::size_t code = 0; code < exit_meanings.size(); ++code) {
    text += entry(std::to_string(code), exit_meanings[code], 5);
  }
  return text + "\nExample:\n" + example_line(groups.front().commands.front().examples.front()) +
         "\n" +
         wrapped("'insanity COMMAND --help' tells more, and 'insanity --version' the version.");
}

std::string help_for(const Command& command) {
  std::string text =
      wrapped(command.summary + ".") + "\n" + wrapped(synopsis(command), "Usage: ", 9) + "\n";
  for (const Option& option : command.options) text += entry(term_for(option), option.help, 24);
  text += command.examples.size() == 1 ? "\nExample:\n" : "\nExamples:\n";
  for (const std::string& example : command.examples) text += example_line(example);
  return text;
}

std::string manual(std::span<const CommandGroup> groups) {
  std::string page = fmt::format(
      ".TH INSANITY 1 \"\" \"insanity {}\"\n.SH NAME\ninsanity \\- solver for generalized Instant "
      "Insanity\n"
      ".SH SYNOPSIS\n.B insanity\nCOMMAND [OPTIONS]\n.SH DESCRIPTION\n{}",
      INSANITY_VERSION, roff(description));
  for (const CommandGroup& group : groups) {
    page += ".SH " + roff(group.job);
    for (const Command& command : group.commands) page += manual_section(command);
  }
  page += ".SH EXIT STATUS\n";
  for (std::size_t code = 0; code < exit_meanings.size(); ++code)
    page += fmt::format(".TP\n.B {}\n{}", code, roff(exit_meanings[code]));
  return page;
}

}  // namespace insanity::cli

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/cli/arguments.hpp"

namespace insanity::cli {

enum class ExitCode : std::uint8_t {
  done = 0,
  definite_no = 1,
  bad_input = 2,
  undecided = 3,
  internal_fault = 4,
  /// For `--sat-exit-codes`.
  satisfiable = 10,
  unsatisfiable = 20,
};

struct Option {
  /// `--flag`, or an operand in capitals. `Arguments` knows it by this name.
  std::string name;
  /// What help calls a flag's value; empty if it takes none.
  std::string value;
  std::string help;
  bool required = false;
  bool repeatable = false;
  std::string short_name{};

  [[nodiscard]] bool is_operand() const { return !name.starts_with('-'); }
};

/// Lists of options are joined by `+`.
using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Options flag(const char* name, const char* value, const char* help) {
  return {{.name = name, .value = value, .help = help}};
}

inline Options operand(const char* name, const char* help, bool required = true) {
  return {{.name = name, .value = "", .help = help, .required = required}};
}

inline Options repeatable(Options option) {
  option.front().repeatable = true;
  return option;
}

/// A command as data, from which both its parser and its help are made.
struct Command {
  std::string name;
  std::string summary;
  /// Command lines, each starting after the program's name.
  std::vector<std::string> examples;
  Options options;
  ExitCode (*run)(const Arguments&);
};

/// The commands for one job, as help lists them.
struct CommandGroup {
  std::string job;
  std::vector<Command> commands;
};

}  // namespace insanity::cli

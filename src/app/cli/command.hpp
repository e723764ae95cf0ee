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

/// A command as data, from which both its parser and its help are made.
struct Command {
  std::string name;
  std::string summary;
  /// Command lines, each starting after the program's name.
  std::vector<std::string> examples;
  std::vector<Option> options;
  ExitCode (*run)(const Arguments&);
};

/// The commands for one job, as help lists them.
struct CommandGroup {
  std::string job;
  std::vector<Command> commands;
};

}  // namespace insanity::cli

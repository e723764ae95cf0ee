#pragma once

#include <span>
#include <string>
#include "app/cli/command.hpp"

namespace insanity::cli {

/// A command to run; or none, and the help or the version to print.
struct Request {
  const Command* command = nullptr;
  Arguments arguments{};
  std::string text{};
};

/// Throws `InputError` for bad usage.
Request parse(std::span<const CommandGroup> groups, int argc, const char* const* argv);

std::string version();
std::string overview(std::span<const CommandGroup> groups);
std::string help_for(const Command& command);

/// All of the help, as a man page.
std::string manual(std::span<const CommandGroup> groups);

}  // namespace insanity::cli

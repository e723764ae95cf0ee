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

}  // namespace insanity::cli

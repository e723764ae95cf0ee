#pragma once

#include <span>
#include <string>

#include "app/cli/command.hpp"

namespace insanity::cli {

std::string version();
std::string overview(std::span<const CommandGroup> groups);
std::string help_for(const Command& command);

/// All of the help, as a man page.
std::string manual(std::span<const CommandGroup> groups);

}  // namespace insanity::cli

#pragma once

#include <string>
#include <string_view>

// The library's messages, for someone who has never seen the command line.
namespace insanity::workbench {

/// The page's `OptionWording`.
std::string as_field(std::string_view name, std::string_view value);

/// Spells out the `source:4:` at the start of a message.
std::string with_line_named(const std::string& message, const std::string& source);

}  // namespace insanity::workbench

#pragma once

#include "insanity/error.hpp"

// The library's messages, for someone who has never seen the command line.
namespace insanity::workbench {

/// The page's `OptionWording`.
std::string as_field(std::string_view name, std::string_view value);

std::string for_the_page(const Message& message);

}  // namespace insanity::workbench

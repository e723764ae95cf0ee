#pragma once

#include <cstddef>
#include <string_view>

namespace insanity::cli {

/// An environment variable's value; empty if it is unset.
std::string_view environment(const char* name);

/// The columns of the terminal at a descriptor, or else `COLUMNS`, or else 80.
std::size_t terminal_width(int descriptor);

}  // namespace insanity::cli

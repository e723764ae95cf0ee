#pragma once

#include <map>
#include <string>
#include <string_view>

// The files of web/ and the classic puzzles, which are built into the program.
namespace insanity::workbench {

/// The text of each, by its name.
using Assets = std::map<std::string_view, std::string_view>;
const Assets& assets();

/// An asset with each `{{name}}` replaced by its markup, which is not searched again.
std::string filled(std::string_view name, const Assets& slots);

}  // namespace insanity::workbench

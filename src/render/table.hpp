#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace insanity {

/// The columns that `text` takes on a terminal.
std::size_t display_width(std::string_view text);

using TextRows = std::vector<std::vector<std::string>>;

/// Writes the rows with their columns aligned.
void write_table(std::ostream& out, const TextRows& rows, std::string_view indent = "");

}  // namespace insanity

#include "render/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "support/text.hpp"

namespace insanity {

std::size_t display_width(std::string_view text) {
  if (is_ascii(text)) return text.size();
  // fmt knows which characters are wide, and tells only by how it pads.
  const std::size_t field = 2 * text.size();
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

void write_table(std::ostream& out, const TextRows& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  for (const auto& row : rows) {
    std::string line(indent);
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += fmt::format("{:<{}}  ", row[column], widths[column]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << line << '\n';
  }
}

}  // namespace insanity

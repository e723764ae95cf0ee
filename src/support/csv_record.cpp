#include "support/text.hpp"

#include <algorithm>

// No CSV library is in both Debian and conda-forge, and two would read some tables differently.
namespace insanity {

bool split_record(std::string_view record, char delimiter, std::vector<std::string>& cells) {
  const auto is_blank = [&](char c) { return (c == ' ' || c == '\t') && c != delimiter; };
  const auto ends_bare_cell = [&](char c) { return c == delimiter || c == '"'; };
  const char* const end = record.data() + record.size();
  cells.clear();
  for (const char* at = record.data();; ++at) {
    at = std::find_if_not(at, end, is_blank);
    if (at == end && cells.empty()) return true;
    const char* stop = std::find_if(at, end, ends_bare_cell);
    std::string& cell = cells.emplace_back(at, stop);
    while (!cell.empty() && is_blank(cell.back())) cell.pop_back();
    // Quoted runs that touch are one cell, with a quote between them.
    for (const char* first = at; at == stop && at != end && *at == '"'; at = ++stop) {
      stop = std::find(at + 1, end, '"');
      if (stop == end) return false;
      cell.append(at == first ? at + 1 : at, stop);
    }
    at = std::find_if_not(stop, end, is_blank);
    if (at == end || *at != delimiter) return at == end;
  }
}

}  // namespace insanity

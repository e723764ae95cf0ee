#include <boost/tokenizer.hpp>

#include "io/read/readers.hpp"

// For conda-forge, which has no libcsv.
namespace insanity::reading {

bool split_record(std::string_view record, char delimiter, std::vector<std::string>& cells) {
  // Boost wants an escape where RFC 4180 doubles a quote, and no text has a zero byte.
  std::string text(record);
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '"') continue;
    const std::size_t other =
        quoted ? text.find_first_not_of(' ', at + 1) : text.find_last_not_of(' ', at - 1);
    if (quoted && text[at + 1] == '"') {
      text[at++] = '\0';
    } else if ((quoted || at > 0) && other < text.size() && text[other] != delimiter) {
      return false;
    } else {
      quoted = !quoted;
    }
  }
  const boost::tokenizer tokens(text, boost::escaped_list_separator<char>('\0', delimiter, '"'));
  cells.assign(tokens.begin(), tokens.end());
  return !quoted;
}

}  // namespace insanity::reading

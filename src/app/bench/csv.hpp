#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/bench/record.hpp"

namespace insanity::bench {

/// A text as one field, which no spreadsheet runs.
std::string cell_of(const std::string& text);

/// Both end in a line break.
std::string csv_header();
std::string csv_line(const Record& record);

struct StoredRuns {
  Records records;
  /// Whether a last line was dropped, since it was cut off as it was written.
  bool torn = false;
  /// A column that somebody added, and that the records do not hold.
  std::optional<std::string> other_column;
};

/// Reads any version of the CSV, and several that were joined. Columns go by their names, and
/// unknown ones are skipped. Throws `InputError`, which names `source` and the line.
StoredRuns read_csv(std::string_view text, const std::string& source);

}  // namespace insanity::bench

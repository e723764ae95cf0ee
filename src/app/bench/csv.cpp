#include "app/bench/csv.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <type_traits>
#include <utility>

#include "support/names.hpp"
#include "support/stats.hpp"
#include "support/text.hpp"

namespace insanity::bench {
namespace {

constexpr std::string_view version_column = "csv_version";
/// Version 1 had no such column.
constexpr auto numbered_versions = std::to_array<std::string_view>({"2", "3", "4"});
constexpr std::string_view csv_version = numbered_versions.back();
/// The columns of version 1, which every file has.
constexpr std::size_t required_columns = 7;

/// Calls `visit` with each column's name and its member of the record.
void for_each_column(auto& record, const auto& visit) {
  visit("puzzle", record.puzzle);
  visit("cubes", record.cubes);
  visit("seed", record.seed);
  visit("engine", record.engine);
  visit("status", record.status);
  visit("seconds", record.seconds);
  visit("time_limit", record.time_limit);
  visit("threads", record.threads);
  visit("family", record.family);
  visit("colors", record.colors);
  visit("color_rule", record.color_rule);
  for_each_figure([&](std::string_view name, auto figure) { visit(name, record.stats.*figure); });
  visit("puzzle_hash", record.puzzle_hash);
  visit("file", record.file);
  visit("note", record.note);
  visit("version", record.version);
  std::string format(csv_version);  // NOLINT(misc-const-correctness): reading writes to it.
  visit(version_column, format);
  visit("cpu_seconds", record.cpu_seconds);
  visit("host", record.host);
  visit("solver_version", record.solver_version);
  visit("build", record.build);
}

/// A spreadsheet would run a field that starts like a formula, so that gets an apostrophe.
constexpr std::string_view guarded_starts = "=+-@ '";

using bench::cell_of;
std::string cell_of(Outcome status) {
  return std::string(name_of(status));
}
template <typename Number>
std::string cell_of(Number number) {
  return fmt::format("{}", number);
}
std::string cell_of(const std::optional<std::uint64_t>& number) {
  return number ? cell_of(*number) : "";
}
std::string cell_of(const std::optional<double>& measured) {
  // A time of zero would have no logarithm.
  return measured ? fmt::format("{:.6f}", std::max(*measured, 1e-6)) : "";
}

void read_cell(const std::string& cell, std::string_view /*column*/, std::string& text) {
  text = cell.substr(cell.starts_with('\'') && cell.find_first_of(guarded_starts, 1) == 1 ? 1 : 0);
}
void read_cell(const std::string& cell, std::string_view column, Outcome& status) {
  status = parse_name<Outcome>(cell, column);
}
template <typename Number>
void read_cell(const std::string& cell, std::string_view column, Number& number) {
  std::string pointed = cell;
  std::ranges::replace(pointed, ',', '.');
  const auto parsed = parse_number<Number>(pointed);
  if (!parsed || !std::isfinite(static_cast<double>(*parsed)) || cell.starts_with('-'))
    throw InputError(fmt::format("{}: {} is not a number from 0 up", column, quote(cell)));
  number = *parsed;
}
template <typename Number>
void read_cell(const std::string& cell, std::string_view column, std::optional<Number>& number) {
  if (!cell.empty()) read_cell(cell, column, number.emplace());
}

using Columns = std::map<std::string, std::size_t, std::less<>>;

Columns columns_of(const std::vector<std::string>& names, StoredRuns& stored) {
  Columns columns;
  for (const std::string& name : names) {
    if (!columns.emplace(name, columns.size()).second)
      throw InputError(fmt::format("there are two columns {}", quote(name)));
  }
  const Record any;
  std::size_t seen = 0;
  Columns others = columns;
  for_each_column(any, [&](std::string_view name, const auto& /*member*/) {
    if (seen++ < required_columns && !columns.contains(name))
      throw InputError(
          fmt::format("it has no column '{}', so 'bench --csv' did not write it", name));
    others.erase(std::string(name));
  });
  if (!others.empty()) stored.other_column = others.begin()->first;
  return columns;
}

/// Version 1 tells a family only by a name such as `balanced 20`.
std::string family_named_in(const Record& record) {
  for (const std::string_view family : insanity::names_of(Family{})) {
    if (record.puzzle == fmt::format("{} {}", family, record.cubes)) return std::string(family);
  }
  return "";
}

/// A table keeps to one decimal mark. Among points, the comma of `1,250` would mark thousands.
void note_decimal_mark(const std::string& cell, std::string_view column, char& mark) {
  const std::size_t at = cell.find_first_of(".,");
  if (at == std::string::npos) return;
  if (const char earlier = std::exchange(mark, cell[at]); earlier != 0 && earlier != mark) {
    throw InputError(fmt::format("{}: {} has '{}' where earlier numbers have the decimal mark '{}'",
                                 column, quote(cell), mark, earlier));
  }
}

Record record_of(const std::vector<std::string>& cells, const Columns& columns, char& mark) {
  if (cells.size() != columns.size())
    throw InputError(fmt::format("it has {}, and its header {}", count_of(cells.size(), "field"),
                                 columns.size()));
  if (const auto at = columns.find(version_column);
      at != columns.end() && std::ranges::count(numbered_versions, cells[at->second]) == 0) {
    throw InputError(fmt::format("it is in version {} of the CSV, and this program reads up to {}",
                                 quote(cells[at->second]), csv_version));
  }
  Record record;
  for_each_column(record, [&]<typename Member>(std::string_view name, Member& member) {
    const auto at = columns.find(name);
    if (at == columns.end()) return;
    read_cell(cells[at->second], name, member);
    if (!std::is_same_v<Member, std::string>) note_decimal_mark(cells[at->second], name, mark);
  });
  if (record.time_limit <= 0) throw InputError("time_limit: it is not above 0");
  if (record.decided() && !record.seconds) throw InputError("a run that decided has no seconds");
  if (!record.decided()) record.seconds.reset();
  if (!columns.contains("family")) record.family = family_named_in(record);
  return record;
}

}  // namespace

std::string cell_of(const std::string& text) {
  std::string field = printable(text);
  if (field.find_first_of(guarded_starts) == 0) field.insert(0, "'");
  if (field.find_first_of(",;\"") == std::string::npos && !field.ends_with(' ')) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string csv_header() {
  std::string line;
  const Record any;
  for_each_column(any,
                  [&](std::string_view name, const auto& /*member*/) { (line += name) += ','; });
  line.back() = '\n';
  return line;
}

std::string csv_line(const Record& record) {
  std::string line;
  std::size_t last = 0;
  for_each_column(record, [&](std::string_view /*name*/, const auto& member) {
    last = line.size();
    line += cell_of(member) + ',';
  });
  line.pop_back();
  // The last field is always in quotes, so that a line which is cut off there shows it.
  if (line[last] != '"') line.insert(last, 1, '"').push_back('"');
  return line + '\n';
}

StoredRuns read_csv(std::string_view text, const std::string& source) {
  StoredRuns stored;
  Columns columns;
  char decimal_mark = 0;
  std::vector<std::string> cells;
  // A spreadsheet may have saved it with semicolons or tabs, and with decimal commas.
  const std::size_t first = text.find_first_of(",;\t");
  const char delimiter = first == std::string_view::npos ? ',' : text[first];
  Lines lines(text);
  while (const auto line = lines.next()) {
    if (trimmed(*line, " \t,;").empty()) continue;
    const bool whole = split_record(*line, delimiter, cells);
    const bool unended = line->end() == text.end();
    // Only in version 3 can a whole line end in an empty field.
    const bool may_end_empty = columns.contains("solver_version") && !columns.contains("build");
    if (unended && !columns.empty() &&
        (!whole || cells.size() < columns.size() || (cells.back().empty() && !may_end_empty))) {
      stored.torn = true;
      break;
    }
    try {
      if (!whole) throw InputError("its quotes are out of order");
      if (columns.empty() || (std::ranges::count(cells, "time_limit") == 1 &&
                              std::ranges::count(cells, "status") == 1)) {
        columns = columns_of(cells, stored);
        decimal_mark = 0;
      } else {
        stored.records.push_back(record_of(cells, columns, decimal_mark));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", source, lines.number(), error.what()));
    }
  }
  return stored;
}

}  // namespace insanity::bench

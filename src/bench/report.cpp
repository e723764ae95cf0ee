#include "bench/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "io/json_writer.hpp"
#include "render/table.hpp"
#include "support/names.hpp"

namespace insanity::bench {
namespace {

std::string describe(const Cell& cell) {
  if (cell.runs == 0) return "-";
  const std::string_view fate = cell.timed_out == cell.undecided ? "time-out" : "undecided";
  if (cell.undecided == cell.runs) return std::string(fate);
  if (!cell.median) return fmt::format("{} ({}/{})", fate, cell.undecided, cell.runs);
  if (cell.undecided == 0) return format_seconds(*cell.median);
  return fmt::format("{} ({}/{} {})", format_seconds(*cell.median), cell.undecided, cell.runs,
                     fate);
}

std::string_view outcome(const Run& run) {
  return run.timed_out ? "timeout" : name_of(run.status);
}

/// A spreadsheet would run a field that starts like a formula, so that gets an apostrophe.
std::string csv_field(std::string_view name) {
  std::string field = printable(name);
  if (field.find_first_of("=+-@ ") == 0) field.insert(0, "'");
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

void write_medians(std::ostream& out, const Plan& plan, const std::vector<Run>& runs) {
  TextRows rows{{"puzzle"}};
  for (const Contestant& contestant : plan.contestants) rows.front().push_back(contestant.name);
  for (std::size_t row = 0; row < plan.rows.size(); ++row) {
    rows.push_back({printable(plan.rows[row].name)});
    for (std::size_t contestant = 0; contestant < plan.contestants.size(); ++contestant) {
      rows.back().push_back(describe(summarize(runs, row, contestant)));
    }
  }
  out << plan.title << "\n\n";
  write_table(out, rows);
}

void write_csv(std::ostream& out, const Plan& plan, const std::vector<Run>& runs) {
  out << "puzzle,cubes,seed,engine,status,seconds,time_limit\n";
  for (const Run& run : runs) {
    const Row& row = plan.rows[run.row];
    out << fmt::format("{},{},{},{},{},{},{:g}\n", csv_field(row.name), row.cubes, run.seed,
                       csv_field(plan.contestants[run.contestant].name), outcome(run),
                       run.seconds ? fmt::format("{:.6f}", *run.seconds) : "", plan.time_limit);
  }
}

void write_runs(std::ostream& out, const Plan& plan, const std::vector<Run>& runs) {
  write_json(out, [&](JsonWriter& json) {
    json.member("time_limit", JsonNumber{fmt::format("{}", plan.time_limit)});
    json.key("runs").list([&] {
      for (const Run& run : runs) {
        json.object([&] {
          json.member("puzzle", plan.rows[run.row].name)
              .member("cubes", plan.rows[run.row].cubes)
              .member("seed", run.seed)
              .member("engine", plan.contestants[run.contestant].name)
              .member("status", outcome(run))
              .member("seconds",
                      run.seconds ? std::optional(json_seconds(*run.seconds)) : std::nullopt);
        });
      }
    });
  });
}

}  // namespace insanity::bench

#include "app/cli/verdict.hpp"

#include <fmt/format.h>

#include <array>

#include "io/result_writer.hpp"
#include "puzzle/pieces.hpp"
#include "support/stats.hpp"

namespace insanity::cli {
namespace {

void write_stats_text(std::ostream& out, const Stats& stats) {
  for_each_figure([&](std::string_view name, auto figure) {
    const auto& value = stats.*figure;
    if (!value) return;
    if constexpr (std::is_same_v<decltype(value), const std::optional<double>&>) {
      out << fmt::format("{}: {:.6g}\n", name, *value);
    } else {
      out << fmt::format("{}: {}\n", name, *value);
    }
  });
  if (!stats.solver_version.empty()) out << "solver_version: " << stats.solver_version << '\n';
  for (const auto& [method, seconds, turns] : stats.methods)
    out << fmt::format("method {}: {} in {}\n", method, format_seconds(seconds),
                       count_of(turns, "turn"));
}

void write_text(const Puzzle& puzzle, const Result& result, bool with_stats, Output& output) {
  std::ostream& out = output.stream();
  out << fmt::format("{}: {} ({}, {})\n", name_of(result.status), describe_size(puzzle),
                     name_of(result.engine), format_seconds(result.seconds));
  if (!result.reason.empty()) out << "reason: " << result.reason << '\n';
  constexpr std::array<std::string_view, 3> evidence{"a certificate, which was checked",
                                                     "a complete argument by this program",
                                                     "a SAT solver's claim"};
  if (result.evidence)
    out << "evidence: " << evidence.at(static_cast<std::size_t>(*result.evidence)) << '\n';
  if (const auto& check = result.cross_check) {
    const std::string_view finished = result.status == Status::unknown ? "neither" : "only one";
    out << (check->confirmed
                ? fmt::format("cross-checked: sat and {} agree\n", name_of(check->backtracker))
                : fmt::format("not cross-checked: of sat and {}, {} finished\n",
                              name_of(check->backtracker), finished));
  }
  if (with_stats) write_stats_text(out, result.stats);
  if (result.partial) write_tower_table(out << '\n', puzzle, *result.partial, output.style());
  if (result.status != Status::solved) return;
  out << '\n';
  write_tower_table(out, puzzle, result.tower, output.style());
}

}  // namespace

ExitCode print_verdict(const Puzzle& puzzle, const Result& result, Run& run) {
  const bool with_stats = run.arguments().has("--stats");
  run.print(
      [&](JsonWriter& json) {
        write_members(json, puzzle, result);
        if (with_stats) write_stats(json.key("stats"), result.stats);
      },
      [&](std::ostream& /*out*/) { write_text(puzzle, result, with_stats, run.output()); });
  if (result.status == Status::unknown) return ExitCode::undecided;
  return result.status == Status::solved ? ExitCode::done : ExitCode::definite_no;
}

}  // namespace insanity::cli

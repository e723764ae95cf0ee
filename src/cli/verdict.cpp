#include "cli/verdict.hpp"

#include <fmt/format.h>

#include <array>

#include "io/result_writer.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::cli {
namespace {

void write_text(const Puzzle& puzzle, const Result& result, Output& output) {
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
  if (result.status != Status::solved) return;
  out << '\n';
  write_tower_table(out, puzzle, result.tower, output.style());
}

}  // namespace

ExitCode print_verdict(const Puzzle& puzzle, const Result& result, Run& run) {
  run.print([&](JsonWriter& json) { write_members(json, puzzle, result); },
            [&](std::ostream& /*out*/) { write_text(puzzle, result, run.output()); });
  if (result.status == Status::unknown) return ExitCode::undecided;
  return result.status == Status::solved ? ExitCode::done : ExitCode::definite_no;
}

}  // namespace insanity::cli

#include "cli/verdict.hpp"

#include <fmt/format.h>

#include "insanity/formats.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::cli {
namespace {

void write_text(const Puzzle& puzzle, const Result& result, Output& output) {
  std::ostream& out = output.stream();
  out << fmt::format("{}: {} ({}, {})\n", name_of(result.status), describe_size(puzzle),
                     name_of(result.engine), format_seconds(result.seconds));
  if (!result.reason.empty()) out << "reason: " << result.reason << '\n';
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

void commit_unless_interrupted(Output& output) {
  if (interrupted() && output.replaces_a_file()) {
    tell("note", "the run was interrupted, so the output file keeps what it had");
  } else {
    output.commit();
  }
}

ExitCode print_verdict(const Puzzle& puzzle, const Result& result, const Arguments& arguments,
                       Output& output) {
  if (arguments.has("--json")) {
    write_result(output.stream(), puzzle, result);
  } else {
    write_text(puzzle, result, output);
  }
  if (result.status == Status::unknown) {
    commit_unless_interrupted(output);
    return ExitCode::undecided;
  }
  output.commit();
  return result.status == Status::solved ? ExitCode::done : ExitCode::definite_no;
}

}  // namespace insanity::cli

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/reduce.hpp"
#include "io/stored_result.hpp"

namespace insanity::cli {
namespace {

std::string_view key_for(Problem problem) {
  return problem == Problem::cnf ? "assignment" : "sets";
}

void write_assignment(std::ostream& out, const std::vector<bool>& values) {
  constexpr std::size_t per_line = 16;
  out << "s SATISFIABLE\nv";
  for (std::size_t variable = 1; variable <= values.size(); ++variable) {
    out << (values[variable - 1] ? " " : " -") << variable
        << (variable % per_line == 0 ? "\nv" : "");
  }
  out << " 0\n";
}

void print_solution(Run& run, const std::vector<bool>& values, Problem problem) {
  std::vector<std::int64_t> numbers;
  for (std::int64_t number = 1; const bool value : values) {
    if (value || problem == Problem::cnf) numbers.push_back(value ? number : -number);
    ++number;
  }
  run.print(
      [&](JsonWriter& json) { json.member("status", "solved").member(key_for(problem), numbers); },
      [&](std::ostream& out) {
        if (problem == Problem::cnf) write_assignment(out, values);
        if (problem != Problem::cnf) out << fmt::format("{}\n", fmt::join(numbers, " "));
      });
}

/// A result without a tower cannot be checked, so it is passed on as a claim.
ExitCode pass_on(Run& run, const std::string& status, Problem problem) {
  const bool refuted = status == "unsolvable";
  if (refuted) tell("note", "the result says that the puzzle has no tower; this was not checked");
  run.print(
      [&](JsonWriter& json) {
        json.member("status", status);
        if (refuted) json.member("evidence", name_of(Evidence::claim));
      },
      [&](std::ostream& out) {
        if (problem == Problem::cnf) out << (refuted ? "s UNSATISFIABLE\n" : "s UNKNOWN\n");
        if (problem != Problem::cnf) out << (refuted ? "no exact cover\n" : "unknown\n");
      });
  return refuted ? ExitCode::done : ExitCode::undecided;
}

ExitCode run_lift(const Arguments& arguments) {
  const Problem problem = arguments.choice("--from", Problem::cnf);
  Run run(arguments, {key_for(problem)});
  Input source(arguments.text("SOURCE"));
  Input solution(arguments.text("SOLUTION"));
  const Reduction reduction(problem, source.stream(), source.name());
  const StoredResult stored = read_result(reduction.puzzle(), solution.stream(), solution.name());
  const bool verdict_only =
      !stored.has_tower && (stored.status == "unsolvable" || stored.status == "unknown");
  if (verdict_only ? stored.foreign || (!stored.sized && stored.status != "unknown")
                   : stored.tower.empty()) {
    throw InputError(fmt::format("{}: this is no result for the puzzle that {} reduces to{}",
                                 solution.name(), source.name(),
                                 stored.fault ? ": " + *stored.fault : ""));
  }
  ExitCode code = ExitCode::done;
  if (verdict_only) {
    code = pass_on(run, stored.status, problem);
  } else {
    print_solution(run, reduction.lift(stored.tower), problem);
  }
  return run.finish(code);
}

}  // namespace

Command lift_command() {
  return {
      .name = "lift",
      .summary = "Turn the tower of a reduced puzzle into a checked solution of its source",
      .examples = {"solve puzzle.txt --json | insanity lift --from cnf formula.cnf -"},
      .options = options::join(
          {{options::from(), options::operand("SOURCE", "what 'reduce' was given"),
            options::operand("SOLUTION", "what 'solve --json' printed, or - for standard input")},
           {options::time_limit()},
           options::report()}),
      .run = run_lift};
}

}  // namespace insanity::cli

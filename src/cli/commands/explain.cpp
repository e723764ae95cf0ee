#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/long_run.hpp"
#include "cli/options.hpp"
#include "cli/verdict.hpp"
#include "render/explanation.hpp"

namespace insanity::cli {
namespace {

ExitCode run_explain(const Arguments& arguments) {
  const Limits limits = limits_from(arguments, 1);
  const std::size_t most_factors = arguments.whole("--limit", 1, 20'000).value_or(2000);
  Output output(arguments);
  const Puzzle puzzle = load_puzzle(arguments);
  const GraphMethod method = long_run(limits, wants_progress(arguments), [&](const Limits& own) {
    return work_graph_method(puzzle, most_factors, own);
  });
  if (arguments.has("--json")) {
    write_explanation_json(output.stream(), puzzle, method);
  } else {
    write_explanation(output.stream(), puzzle, method, output.style());
  }
  commit_unless_interrupted(output);
  return method.result.status == Status::unknown ? ExitCode::undecided : ExitCode::done;
}

}  // namespace

Command explain_command() {
  return {
      .name = "explain",
      .summary = "Work the classic graph method, step by step",
      .examples = {"explain instances/parker-1967.txt"},
      .options = options::join(
          {{options::puzzle_file(), {"--limit", "N", "look for at most N factors (default: 2000)"}},
           options::long_run(),
           options::layout(),
           options::report()}),
      .run = run_explain};
}

}  // namespace insanity::cli

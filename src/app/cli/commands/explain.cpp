#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_explain(const Arguments& arguments) {
  const std::size_t most_factors = arguments.whole("--limit").value_or(default_most_factors);
  Run run(arguments, {"factors", "factor_pairs"}, 1);
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  if (!run.leave_time_to_finish(puzzle)) return run.finish(run.undecided());
  const GraphMethod method =
      run.search([&](const Limits& own) { return work_graph_method(puzzle, most_factors, own); });
  return run.finish(print_answer(answer_of(puzzle, method), run));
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
           options::cube_layout(),
           options::report()}),
      .run = run_explain};
}

}  // namespace insanity::cli

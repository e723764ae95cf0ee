#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_estimate(const Arguments& arguments) {
  EstimateOptions options;
  options.engine = arguments.choice("--engine", options.engine);
  options.bundles = arguments.whole("--bundles").value_or(options.bundles);
  options.seed = arguments.whole("--seed").value_or(options.seed);
  Run run(arguments, {"nodes"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  const Estimate size =
      run.search([&](const Limits& own) { return estimate(puzzle, options, own); });
  return run.finish(print_answer(answer_of(size, options), run));
}

}  // namespace

Command estimate_command() {
  return {
      .name = "estimate",
      .summary = "Predict the size of a search, by random probes",
      .examples = {"estimate puzzle.txt --engine graph"},
      .options = options::join(
          {{options::puzzle_file(),
            {"--engine", "NAME", "graph (the default for cubes and prism:4), cover or backtrack"},
            {"--bundles", "N", "send N bundles of 32 probes (default: 200)"},
            options::seed()},
           options::long_run(),
           options::layout(),
           options::report()}),
      .run = run_estimate};
}

}  // namespace insanity::cli

#include <filesystem>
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
  return run.finish(run.print(answer_of(size, options)));
}

/// A result that cannot be used is one to make again.
ExitCode list_pending(const Puzzle& puzzle, std::size_t shards, Run& run) {
  ShardMerger merger(puzzle, shards);
  for (const std::string& path : run.arguments().all("RESULT")) {
    if (path != "-" && !std::filesystem::exists(path)) continue;
    try {
      Input result(path);
      merger.add(result.stream(), result.name());
    } catch (const InputError& error) {
      tell("note", worded(error.message(), as_flag));
    }
  }
  for (const std::size_t index : merger.missing()) run.stream() << index << '\n';
  return run.finish(ExitCode::done);
}

ExitCode run_merge(const Arguments& arguments) {
  const auto pending = arguments.whole("--pending", 1, max_shards);
  if (pending) arguments.forbid({"--json"}, "with --pending");
  using Keys = std::vector<std::string_view>;
  Run run(arguments, pending ? Keys{} : Keys{"cubes", "colors"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  if (pending) return list_pending(puzzle, *pending, run);
  ShardMerger merger(puzzle);
  for (const std::string& path : arguments.all("RESULT")) {
    Input result(path);
    merger.add(result.stream(), result.name());
  }
  return run.finish(run.print(answer_of(puzzle, merger.result())));
}

}  // namespace

CommandGroup measuring_commands() {
  return {
      "Measure and spread a search",
      {bench_command(),
       report_command(),
       {.name = "estimate",
        .summary = "Predict the size of a search, by random probes",
        .examples = {"estimate puzzle.txt --engine graph"},
        .options = puzzle_file +
                   flag("--engine", "NAME",
                        "graph (the default for cubes and prism:4), cover or backtrack") +
                   flag("--bundles", "N", "send N bundles of 32 probes (default: 200)") +
                   seed_flag + long_run_flags + reading_flags + report_flags,
        .run = run_estimate},
       {.name = "merge",
        .summary = "Give one verdict from the results of all shards",
        .examples = {"merge puzzle.txt shard-*.json"},
        .options = puzzle_file +
                   repeatable(operand("RESULT", "what 'solve --shard I/K --json' printed")) +
                   flag("--pending", "K",
                        "in place of a verdict, list those of K shards that are still to run; a "
                        "result may be absent or stale") +
                   rule_flags + time_limit_flag + reading_flags + report_flags,
        .run = run_merge}}};
}

}  // namespace insanity::cli

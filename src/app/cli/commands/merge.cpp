#include <filesystem>
#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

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
  return run.finish(print_answer(answer_of(puzzle, merger.result()), run));
}

}  // namespace

Command merge_command() {
  Option results = options::operand("RESULT", "what 'solve --shard I/K --json' printed");
  results.repeatable = true;
  return {.name = "merge",
          .summary = "Give one verdict from the results of all shards",
          .examples = {"merge puzzle.txt shard-*.json"},
          .options = options::join({{options::puzzle_file(),
                                     results,
                                     {"--pending", "K",
                                      "in place of a verdict, list those of K shards that are "
                                      "still to run; a result may be absent or stale"}},
                                    {options::time_limit()},
                                    options::layout(),
                                    options::report()}),
          .run = run_merge};
}

}  // namespace insanity::cli

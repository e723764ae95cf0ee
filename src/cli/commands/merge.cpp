#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/verdict.hpp"
#include "insanity/search.hpp"

namespace insanity::cli {
namespace {

ExitCode run_merge(const Arguments& arguments) {
  Output output(arguments);
  const Puzzle puzzle = load_puzzle(arguments);
  ShardMerger merger(puzzle);
  for (const std::string& path : arguments.all("RESULT")) {
    Input result(path);
    merger.add(result.stream(), result.name());
  }
  return print_verdict(puzzle, merger.result(), arguments, output);
}

}  // namespace

Command merge_command() {
  Option results = options::operand("RESULT", "what 'solve --shard I/K --json' printed");
  results.repeatable = true;
  return {.name = "merge",
          .summary = "Give one verdict from the results of all shards",
          .examples = {"merge puzzle.txt shard-*.json"},
          .options = options::join(
              {{options::puzzle_file(), results}, options::layout(), options::report()}),
          .run = run_merge};
}

}  // namespace insanity::cli

#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "support/process.hpp"

namespace insanity::cli {
namespace {

SolveOptions options_from(const Arguments& arguments) {
  const bool implies_sat =
      arguments.has("--solver") || arguments.has("--encoding") || arguments.has("--backend");
  SolveOptions options{
      .engine = arguments.choice("--engine", implies_sat ? Engine::sat : Engine::automatic),
      .encoding = encoding_from(arguments),
      .seed = arguments.whole("--seed").value_or(0),
      .cross_check = arguments.has("--cross-check"),
      .certify = arguments.has("--certify"),
      .backend = arguments.choice<SatBackend>("--backend")};
  if (arguments.has("--solver")) options.solver = split_command(arguments.text("--solver"));
  if (arguments.has("--without")) options.without = arguments.list("--without", "", ",");
  if (arguments.has("--checkpoint")) options.checkpoint = arguments.text("--checkpoint");
  require_different_files(arguments, "--checkpoint", "--output");
  options.shard = shard_from(arguments);
  if (!options.shard) arguments.forbid({"--shard-exit-codes"}, "without --shard");
  if (!arguments.has("--all")) arguments.forbid({"--limit"}, "without --all");
  if (arguments.has("--all"))
    arguments.forbid({"--cross-check", "--proof", "--stats"}, "with --all");
  if (arguments.has("--each"))
    arguments.forbid({"--all", "--shard", "--proof", "--checkpoint", "--sat-exit-codes"},
                     "with --each");
  if (arguments.has("--sat-exit-codes"))
    arguments.forbid({"--shard-exit-codes"}, "with --sat-exit-codes");
  if (arguments.has("--solver") && (options.seed != 0 || arguments.text("--threads", "1") != "1"))
    tell("warning", "--seed and --threads do not reach an external solver; give it its own flags");
  return options;
}

/// Prints each tower as it is found.
ExitCode list_towers(const Puzzle& puzzle, const SolveOptions& options, Run& run) {
  const Arguments& arguments = run.arguments();
  Output& output = run.output();
  const std::uint64_t limit = arguments.whole("--limit", 1).value_or(UINT64_MAX);
  const Stopwatch watch;
  std::uint64_t count = 0;
  const auto print = [&](const Tower& tower) {
    if (arguments.has("--json")) {
      write_result(output.stream(), puzzle,
                   {.status = Status::solved,
                    .tower = tower,
                    .engine = options.engine,
                    .seconds = watch.seconds()});
    } else {
      output.stream() << fmt::format("{}tower {}\n", count == 0 ? "" : "\n", count + 1);
      write_tower_table(output.stream(), puzzle, tower, output.style());
    }
    output.stream().flush();
    return ++count < limit;
  };
  // A progress line would get in among the towers.
  const Result result =
      run.search([&](const Limits& own) { return for_each_look(puzzle, print, options, own); },
                 arguments.has("--progress"));
  if (count == 0) return run.print(answer_of(puzzle, result, arguments.has("--stats")));
  const bool stopped = result.status == Status::unknown;
  const std::string end =
      count == limit ? "--limit was reached" : "every other tower looks like one of these";
  tell("note", fmt::format("{}; {}", count_of(count, "tower"), stopped ? result.reason : end));
  return stopped ? ExitCode::undecided : ExitCode::done;
}

void tell_how_to_go_on(const SolveOptions& options, const Result& result,
                       const Arguments& arguments) {
  constexpr double long_seconds = 3;
  const auto given = [&](const char* flag) { return arguments.has(flag); };
  if (result.cause != Cause::time && result.cause != Cause::canceled) return;
  if (options.checkpoint) {
    tell("note", "run the same command again to go on from " + printable(*options.checkpoint));
  } else if (result.seconds >= long_seconds &&
             std::ranges::none_of(std::array{"--each", "--proof", "--certify", "--cross-check"},
                                  given) &&
             result.stats.nodes && options.engine != Engine::backtrack) {
    tell("note", "with --checkpoint FILE, a search that is stopped can go on later");
  }
}

ExitCode run_solve(const Arguments& arguments) {
  SolveOptions options = options_from(arguments);
  Run run(arguments, {"cubes", "colors"});
  options.proof = run.second("--proof");
  bool exhausted = false;
  const ExitCode ending = run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    if (arguments.has("--all")) return list_towers(puzzle, options, run);
    const Result result =
        run.search([&](const Limits& own) { return solve(puzzle, options, own); });
    exhausted = result.shard && result.shard->exhausted;
    if (options.proof != nullptr && (result.status == Status::unsolvable || exhausted))
      run.commit_second("--proof");
    const ExitCode code = run.print(answer_of(puzzle, result, arguments.has("--stats")));
    tell_how_to_go_on(options, result, arguments);
    if (result.status != Status::solved && !result.shard && !puzzle.ruled() &&
        !arguments.has("--json") && !arguments.has("--each"))
      run.output().stream() << "next: 'insanity tallest' stacks as many as can be, and 'insanity "
                               "repaint' finds the fewest faces to change\n";
    return code;
  }));
  return exhausted && arguments.has("--shard-exit-codes") ? ExitCode::done : ending;
}

}  // namespace

Command solve_command() {
  return {
      .name = "solve",
      .summary = "Find a tower, or prove that there is none",
      .examples = {"solve instances/parker-1967.txt",
                   "solve puzzle.txt --solver 'minisat {cnf} {out}' --time-limit 60 --json"},
      .options =
          puzzle_file + rule_flags +
          flag("--engine", "NAME", "auto (the default), sat, backtrack, graph, cover or infer") +
          flag("--without", "METHOD,...",
               "leave these methods out of auto, by the names that --stats gives") +
          encoding_flag +
          flag("--backend", "NAME",
               "the linked solver for sat: cryptominisat (the default) or cadical") +
          flag("--solver", "'CMD'",
               "an external solver for sat; a format's name in braces, such as {cnf} or {lp}, "
               "stands for the formula, and {out} for a result file; without them the formula's "
               "path is appended and its output is read") +
          flag("--stats", "",
               "also give the nodes, conflicts and other work, and the peak memory") +
          flag("--cross-check", "",
               "decide both by sat and by a search of our own, backtrack, graph or cover; exit 4 "
               "if they disagree") +
          flag("--proof", "FILE", "if there is no tower, write a certificate of that for 'check'") +
          flag("--certify", "", "check such a certificate as it is found, and store none") +
          flag("--all", "", "list all towers that look different, up to turning the whole tower") +
          flag("--limit", "N", "with --all, stop after N towers") +
          flag("--checkpoint", "FILE",
               "keep the search's state here, and go on from it if it exists") +
          flag("--shard", "I/K", "search only shard I of K, for 'merge' to put together") +
          flag("--shard-exit-codes", "", "exit 0 also if the shard is exhausted, for job runners") +
          flag("--sat-exit-codes", "", "exit 10 if solved, 20 if unsolvable, and 0 if undecided") +
          seeded_search_flags,
      .run = run_solve};
}

}  // namespace insanity::cli

#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

void save_obstacle(const Obstacle& obstacle, const Puzzle& puzzle, bool final, Run& run) {
  std::ostream* file = run.second("--write");
  if (file == nullptr) return;
  if (obstacle.status != Status::unsolvable) {
    tell("note", "no obstacle was found, so none is written");
    return;
  }
  write_obstacle(*file, puzzle, obstacle);
  run.commit_second("--write", final);
}

ExitCode answer_obstacle(const Puzzle& puzzle, ObstacleOptions options, Run& run) {
  const Arguments& arguments = run.arguments();
  // Taking the output now keeps a late search from losing its best, which is quick to write.
  run.output();
  const bool all = arguments.has("--all");
  const std::uint64_t limit = arguments.whole("--limit", 1).value_or(UINT64_MAX);
  std::uint64_t count = 0;
  const std::function<bool(const Obstacle&)> list = [&](const Obstacle& obstacle) {
    run.print(answer_of(puzzle, obstacle, true));
    run.output().stream().flush();
    return ++count < limit;
  };
  options.proof = run.second("--proof");
  const bool proof = options.proof != nullptr;
  // A progress line would get in among the obstacles.
  const Obstacle best = run.search(
      [&](const Limits& own) {
        return for_each_obstacle(puzzle, all ? list : nullptr, options, own);
      },
      all ? arguments.has("--progress") : wants_progress(arguments));

  const bool finished = options.minimal_only ? best.minimal : best.smallest();
  save_obstacle(best, puzzle, finished, run);
  if (proof && best.certified) run.commit_second("--proof");
  if (proof && !best.certified) tell("note", "there is no certificate, so none is written");
  // A null size would say that there is a tower.
  if (best.status == Status::unknown) return run.undecided();
  if (best.status == Status::solved) return run.print(answer_of(puzzle, best));
  const bool whole_list = best.listed || count == limit;
  if (count == 0) {
    run.print(answer_of(puzzle, best));
  } else {
    const char* cut = whole_list ? "--limit was reached" : "the list was cut short";
    tell("note", fmt::format("{}; {}", count_of(count, "smallest obstacle"),
                             best.listed ? "there is no other" : cut));
  }
  return finished && (!all || whole_list) && (!proof || best.certified) ? ExitCode::done
                                                                        : ExitCode::undecided;
}

ExitCode run_obstacle(const Arguments& arguments) {
  const ObstacleOptions options{.minimal_only = arguments.has("--minimal"),
                                .seed = arguments.whole("--seed").value_or(0)};
  if (!arguments.has("--all")) arguments.forbid({"--limit"}, "without --all");
  if (arguments.has("--each")) arguments.forbid({"--all", "--write", "--proof"}, "with --each");
  require_different_files(arguments, "--write", "--proof");
  Run run(arguments, {"cubes"});
  return run.finish(run.answer_puzzles(
      [&](const Puzzle& puzzle) { return answer_obstacle(puzzle, options, run); }));
}

}  // namespace

Command obstacle_command() {
  return {.name = "obstacle",
          .summary = "Find a smallest set of cubes that has no tower",
          .examples = {"obstacle instances/coursework-8.txt",
                       "obstacle puzzle.txt --write obstacle.txt --proof obstacle.proof"},
          .options = puzzle_file +
                     flag("--minimal", "", "settle for a set from which no cube can be dropped") +
                     flag("--all", "", "list every smallest obstacle, as it is found") +
                     flag("--limit", "N", "with --all, stop after N obstacles") +
                     flag("--write", "FILE", "also write the obstacle as a puzzle of its own") +
                     flag("--proof", "FILE",
                          "write a certificate for 'check' that it has no tower and, without "
                          "--minimal, that every smaller set has one") +
                     seeded_search_flags,
          .run = run_obstacle};
}

}  // namespace insanity::cli

#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/analysis.hpp"
#include "io/mend_writer.hpp"
#include "io/puzzle_writer.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::cli {
namespace {

std::string obstacle_line(const Obstacle& obstacle, const Puzzle& puzzle, TableStyle style) {
  return fmt::format("obstacle of {}: {}\n", count_of(obstacle.cubes.size(), piece_name(puzzle)),
                     numbers_of(obstacle.cubes, style));
}

std::string obstacle_standing(const Obstacle& obstacle) {
  if (obstacle.smallest()) return "it is smallest: every smaller set has a tower\n";
  return fmt::format("{}not proved smallest: the smallest has at least {}\n",
                     obstacle.minimal ? "none can be dropped from it, but it is " : "",
                     obstacle.lower_bound);
}

void save_obstacle(const Obstacle& obstacle, const Puzzle& puzzle, bool final, Run& run) {
  std::ostream* file = run.second("--write");
  if (file == nullptr) return;
  if (obstacle.status != Status::unsolvable) {
    tell("note", "no obstacle was found, so none is written");
    return;
  }
  *file << "# An obstacle; " << obstacle_standing(obstacle);
  write_selection(*file, puzzle, obstacle.cubes);
  run.commit_second("--write", final);
}

ExitCode answer_obstacle(const Puzzle& puzzle, ObstacleOptions options, Run& run) {
  const Arguments& arguments = run.arguments();
  // Taking the output now keeps a late search from losing its best, which is quick to write.
  const TableStyle style = run.output().style();
  const auto print = [&](const Obstacle& obstacle, const std::string& text) {
    run.print([&](JsonWriter& json) { write_obstacle(json, obstacle); },
              [&](std::ostream& out) { out << text; });
  };
  const bool all = arguments.has("--all");
  const std::uint64_t limit = arguments.whole("--limit", 1).value_or(UINT64_MAX);
  std::uint64_t count = 0;
  const std::function<bool(const Obstacle&)> list = [&](const Obstacle& obstacle) {
    print(obstacle, obstacle_line(obstacle, puzzle, style));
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
  if (best.status == Status::solved) {
    print(best, "no obstacle: the puzzle has a tower\n");
    return ExitCode::done;
  }
  const bool whole_list = best.listed || count == limit;
  if (count == 0) {
    print(best, obstacle_line(best, puzzle, style) + obstacle_standing(best));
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
  if (options.minimal_only) arguments.forbid({"--all", "--proof"}, "with --minimal");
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
          .options = options::join(
              {{options::puzzle_file(),
                {"--minimal", "", "settle for a set from which no cube can be dropped"},
                {"--all", "", "list every smallest obstacle, as it is found"},
                {"--limit", "N", "with --all, stop after N obstacles"},
                {"--write", "FILE", "also write the obstacle as a puzzle of its own"},
                {"--proof", "FILE",
                 "write a certificate for 'check' that it has no tower and that every smaller set "
                 "has one"}},
               options::seeded_search()}),
          .run = run_obstacle};
}

}  // namespace insanity::cli

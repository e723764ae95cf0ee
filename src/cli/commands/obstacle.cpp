#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "cli/verdict.hpp"
#include "insanity/analysis.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::cli {
namespace {

std::string numbers(std::vector<std::size_t> cubes, std::string_view separator) {
  for (std::size_t& cube : cubes) ++cube;
  return fmt::format("{}", fmt::join(cubes, separator));
}

std::string obstacle_as_json(const Obstacle& obstacle) {
  if (obstacle.status == Status::solved) {
    return R"({"size": null, "cubes": [], "lower_bound": null, "smallest": true, "minimal": true})";
  }
  return fmt::format(
      R"({{"size": {}, "cubes": [{}], "lower_bound": {}, "smallest": {}, "minimal": {}}})",
      obstacle.cubes.size(), numbers(obstacle.cubes, ", "), obstacle.lower_bound,
      obstacle.smallest(), obstacle.minimal);
}

std::string obstacle_as_text(const Obstacle& obstacle, const Puzzle& puzzle) {
  if (obstacle.status == Status::solved) return "no obstacle: the puzzle has a tower";
  const std::string set =
      fmt::format("obstacle of {}: {}\n", count_of(obstacle.cubes.size(), piece_name(puzzle)),
                  numbers(obstacle.cubes, " "));
  if (obstacle.smallest()) return set + "it is smallest: every smaller set has a tower";
  return fmt::format("{}{}not proved smallest: the smallest has at least {}", set,
                     obstacle.minimal ? "none can be dropped from it, but it is " : "",
                     obstacle.lower_bound);
}

ExitCode run_obstacle(const Arguments& arguments) {
  const ObstacleOptions options{.minimal_only = arguments.has("--minimal"),
                                .seed = arguments.whole("--seed").value_or(0)};
  Run run(arguments, {"cubes"});
  const Puzzle puzzle = load_puzzle(arguments);
  const Obstacle obstacle =
      run.search([&](const Limits& own) { return find_obstacle(puzzle, options, own); });
  // A null size would say that there is a tower.
  if (obstacle.status == Status::unknown) return run.undecided();
  run.output().stream() << (arguments.has("--json") ? obstacle_as_json(obstacle)
                                                    : obstacle_as_text(obstacle, puzzle))
                        << '\n';
  commit_unless_interrupted(run.output());
  const bool finished = obstacle.status == Status::solved || obstacle.smallest() ||
                        (options.minimal_only && obstacle.minimal);
  return finished ? ExitCode::done : ExitCode::undecided;
}

}  // namespace

Command obstacle_command() {
  return {.name = "obstacle",
          .summary = "Find a smallest set of cubes that has no tower",
          .examples = {"obstacle instances/coursework-8.txt"},
          .options = options::join(
              {{options::puzzle_file(),
                {"--minimal", "", "settle for a set from which no cube can be dropped"},
                options::threads(),
                options::seed()},
               options::long_run(),
               options::layout(),
               options::report()}),
          .run = run_obstacle};
}

}  // namespace insanity::cli

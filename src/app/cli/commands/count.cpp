#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/analysis.hpp"
#include "puzzle/symmetry.hpp"

namespace insanity::cli {
namespace {

std::string counts_as_text(const Counts& counts, const Shape& shape) {
  std::string text = fmt::format(
      "arrangements: {}\n  ways to give each piece one of its {} rotations so that no color "
      "repeats on a side\n"
      "towers: {}\n  arrangements, up to the {} ways to turn or invert the whole tower\n",
      counts.arrangements, shape.rotation_count(), counts.towers, tower_symmetries(shape).size());
  if (counts.factor_pairs) {
    text +=
        fmt::format("factor pairs: {}\n  unordered pairs of factors that share no pair of faces\n",
                    *counts.factor_pairs);
  }
  return text +
         "Faces of the same color are told apart; 'solve --all' lists the towers that look "
         "different.\n";
}

ExitCode run_count(const Arguments& arguments) {
  Run run(arguments, {"arrangements", "towers", "factor_pairs"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    const auto counts = run.search([&](const Limits& own) { return count(puzzle, own); });
    if (!counts) return run.undecided();
    run.print(
        [&](JsonWriter& json) {
          json.member("arrangements", counts->arrangements)
              .member("towers", counts->towers)
              .member("factor_pairs", counts->factor_pairs);
        },
        [&](std::ostream& out) { out << counts_as_text(*counts, puzzle.shape()); });
    return ExitCode::done;
  }));
}

}  // namespace

Command count_command() {
  return {.name = "count",
          .summary = "Count the arrangements, towers and factor pairs exactly",
          .examples = {"count instances/mutando.txt"},
          .options = options::join({{options::puzzle_file(), options::each(), options::threads()},
                                    options::long_run(),
                                    options::layout(),
                                    options::report()}),
          .run = run_count};
}

}  // namespace insanity::cli

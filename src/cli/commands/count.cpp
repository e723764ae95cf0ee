#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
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
  const Puzzle puzzle = load_puzzle(arguments);
  const auto counts = run.search([&](const Limits& own) { return count(puzzle, own); });
  if (!counts) return run.undecided();
  if (arguments.has("--json")) {
    run.output().stream() << fmt::format(
                                 R"({{"arrangements": "{}", "towers": "{}", "factor_pairs": {}}})",
                                 counts->arrangements, counts->towers,
                                 counts->factor_pairs ? '"' + *counts->factor_pairs + '"' : "null")
                          << '\n';
  } else {
    run.output().stream() << counts_as_text(*counts, puzzle.shape());
  }
  run.output().commit();
  return ExitCode::done;
}

}  // namespace

Command count_command() {
  return {.name = "count",
          .summary = "Count the arrangements, towers and factor pairs exactly",
          .examples = {"count instances/mutando.txt"},
          .options = options::join({{options::puzzle_file(), options::threads()},
                                    options::long_run(),
                                    options::layout(),
                                    options::report()}),
          .run = run_count};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

Recipe design_from(const GenerateOptions& base, const Arguments& arguments) {
  require_cubes(base.shape, "--towers or --all-colors");
  arguments.forbid({"--colors", "--skip-full"}, "with --towers or --all-colors");
  const auto towers = arguments.whole("--towers");
  return DesignOptions{
      .cubes = base.cubes,
      .towers = towers,
      .all_colors = arguments.has("--all-colors"),
      .family = arguments.choice("--family", towers == 0 ? Family::uniform : base.family),
      .seed = base.seed};
}

ExitCode run_generate(const Arguments& arguments) {
  GenerateOptions options = family_from(arguments);
  options.cubes = arguments.whole("--cubes").value_or(options.cubes);
  options.seed = arguments.whole("--seed").value_or(options.seed);
  options.colors = arguments.whole("--colors");
  check_options(options);
  Run run(arguments, {}, 1);
  const bool designed = arguments.has("--towers") || arguments.has("--all-colors");
  const Recipe recipe = designed ? design_from(options, arguments) : options;
  const auto count = arguments.whole("--count");
  const auto make = [&](Limits limits) {
    if (designed) limits.deadline = limits.deadline.value_or(deadline_after(60));
    return make_puzzles(recipe, count, limits);
  };
  const std::vector<Puzzle> puzzles = designed || count ? run.search(make) : make({});
  if (puzzles.empty()) {
    tell("note", std::string(count ? "too few such puzzles were found"
                                   : "no such puzzle was found, and there may be none") +
                     "; try another --seed, or a longer --time-limit if that ran out");
    return run.give_up();
  }
  for (std::size_t number = 1; const Puzzle& puzzle : puzzles) {
    if (count) run.stream() << "# Puzzle " << number++ << '\n';
    write_puzzle(run.stream(), puzzle);
  }
  return run.finish(ExitCode::done);
}

}  // namespace

Command generate_command() {
  return {
      .name = "generate",
      .summary = "Make a puzzle; a seed gives the same one everywhere",
      .examples = {"generate --family planted --cubes 1000 --seed 7 -o puzzle.txt",
                   "generate --family formula --cubes 30 --constant sqrt3",
                   "generate --cubes 4 --towers 1 --all-colors --count 30"},
      .options =
          family_flag + flag("--cubes", "N", "how many cubes (default: 4)") +
          flag("--colors", "M",
               "for planted, uniform and band: how many colors to draw on (default: N)") +
          seed_flag +
          flag("--count", "N", "N puzzles, no two of them alike, with letters for their colors") +
          flag("--towers", "K", "exactly K towers, which all look different; for up to 100 cubes") +
          flag("--all-colors", "", "every color on every cube; for up to six cubes") +
          flag("--time-limit", "SECONDS",
               "stop after this much wall-clock time (default for those two: 60)") +
          family_settings_flags + shape_flags + output_flag,
      .run = run_generate};
}

}  // namespace insanity::cli

#include "insanity/generate.hpp"

#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "insanity/formats.hpp"

namespace insanity::cli {
namespace {

ExitCode run(const Arguments& arguments) {
  GenerateOptions options;
  options.family = arguments.choice("--family", options.family);
  options.cubes = arguments.whole("--cubes", 1, max_cubes).value_or(options.cubes);
  options.seed = arguments.whole("--seed").value_or(options.seed);
  options.constant = arguments.text("--constant", options.constant);
  if (options.family != Family::formula)
    arguments.forbid({"--constant"}, "without --family formula");
  options.shape = shape_from(arguments).value_or(options.shape);
  if (options.shape.is_cube()) arguments.forbid({"--no-flip"}, "without --shape prism:K");
  Output output(arguments);
  write_puzzle(output.stream(), generate(options));
  output.commit();
  return ExitCode::done;
}

}  // namespace

Command generate_command() {
  return {.name = "generate",
          .summary = "Make a puzzle; a seed gives the same one everywhere",
          .examples = {"generate --family planted --cubes 1000 --seed 7 -o puzzle.txt",
                       "generate --family formula --cubes 30 --constant sqrt3"},
          .options = options::join({{options::family(),
                                     {"--cubes", "N", "how many cubes, and colors (default: 4)"},
                                     options::seed(),
                                     options::constant()},
                                    options::shape(),
                                    options::output()}),
          .run = run};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"
#include "insanity/dimacs.hpp"

namespace insanity::cli {
namespace {

ExitCode run_decode(const Arguments& arguments) {
  DecodeOptions options{.encoding = arguments.choice<Encoding>("--encoding"),
                        .format = arguments.choice("--format", FormulaFormat::cnf)};
  Run run(arguments, {"cubes", "colors"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  Input model(arguments.text("MODEL"));
  options.source = model.name();
  const Result result = decode(puzzle, model.stream(), options);
  return run.finish(print_answer(answer_of(puzzle, result), run));
}

}  // namespace

Command decode_command() {
  return {.name = "decode",
          .summary = "Rebuild the tower from a solver's output",
          .examples = {"encode puzzle.txt | cadical | insanity decode puzzle.txt -"},
          .options = options::join(
              {{options::puzzle_file(),
                options::operand("MODEL", "the solver's output, or - for standard input"),
                options::encoding(), options::format()},
               {options::time_limit()},
               options::layout(),
               options::report()}),
          .run = run_decode};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_reduce(const Arguments& arguments) {
  const Problem problem = arguments.choice("--from", Problem::cnf);
  Run run(arguments, {});
  Input source(arguments.text("SOURCE"));
  write_puzzle(run.stream(), Reduction(problem, source.stream(), source.name()).puzzle());
  run.output().commit();
  return ExitCode::done;
}

}  // namespace

Command reduce_command() {
  return {
      .name = "reduce",
      .summary = "Turn a formula or an exact cover problem into a puzzle with the same answer",
      .examples = {"reduce --from cnf formula.cnf -o puzzle.txt"},
      .options = options::join(
          {{options::from(), options::operand("SOURCE", "the problem, or - for standard input")},
           {options::time_limit()},
           options::output()}),
      .run = run_reduce};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_lift(const Arguments& arguments) {
  const Problem problem = arguments.choice("--from", Problem::cnf);
  Run run(arguments, {problem == Problem::cnf ? "assignment" : "sets"});
  Input source(arguments.text("SOURCE"));
  Input solution(arguments.text("SOLUTION"));
  const Reduction reduction(problem, source.stream(), source.name());
  const Lifted lifted = reduction.lift(solution.stream(), solution.name());
  if (lifted.status == Status::unsolvable)
    tell("note", "the result says that the puzzle has no tower; this was not checked");
  return run.finish(print_answer(answer_of(problem, lifted), run));
}

}  // namespace

Command lift_command() {
  return {
      .name = "lift",
      .summary = "Turn the tower of a reduced puzzle into a checked solution of its source",
      .examples = {"solve puzzle.txt --json | insanity lift --from cnf formula.cnf -"},
      .options = options::join(
          {{options::from(), options::operand("SOURCE", "what 'reduce' was given"),
            options::operand("SOLUTION", "what 'solve --json' printed, or - for standard input")},
           {options::time_limit()},
           options::report()}),
      .run = run_lift};
}

}  // namespace insanity::cli

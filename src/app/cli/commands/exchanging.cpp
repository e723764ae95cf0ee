#include "app/cli/commands/commands.hpp"
#include "insanity/dimacs.hpp"

namespace insanity::cli {
namespace {

ExitCode run_encode(const Arguments& arguments) {
  const EncodeOptions options{
      .encoding = encoding_from(arguments),
      .xor_lines = arguments.has("--xor"),
      .format = formula_format_for(arguments.text("--output", "-"),
                                   arguments.choice<FormulaFormat>("--format")),
      .break_symmetry = !arguments.has("--no-symmetry"),
      .parts = arguments.whole("--parts")};
  Run run(arguments, {});
  encode(run.stream(), run.about(load_puzzle(arguments)), options);
  return run.finish(ExitCode::done);
}

ExitCode run_decode(const Arguments& arguments) {
  DecodeOptions options{.encoding = encoding_from(arguments),
                        .format = arguments.choice("--format", FormulaFormat::cnf)};
  Run run(arguments, {"cubes", "colors"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  Input model(arguments.text("MODEL"));
  options.source = model.name();
  if (!arguments.has("--all"))
    return run.finish(run.print(answer_of(puzzle, decode(puzzle, model.stream(), options))));
  ExitCode code = ExitCode::done;
  for (const Result& result : decode_all(puzzle, model.stream(), options))
    code = run.print(answer_of(puzzle, result));
  return run.finish(code);
}

ExitCode run_reduce(const Arguments& arguments) {
  const Problem problem = arguments.choice("--from", Problem::cnf);
  Run run(arguments, {});
  Input source(arguments.text("SOURCE"));
  write_puzzle(run.stream(), Reduction(problem, source.stream(), source.name()).puzzle());
  run.output().commit();
  return ExitCode::done;
}

ExitCode run_lift(const Arguments& arguments) {
  const Problem problem = arguments.choice("--from", Problem::cnf);
  Run run(arguments, {problem == Problem::cnf ? "assignment" : "sets"});
  Input source(arguments.text("SOURCE"));
  Input solution(arguments.text("SOLUTION"));
  const Reduction reduction(problem, source.stream(), source.name());
  const Lifted lifted = reduction.lift(solution.stream(), solution.name());
  if (lifted.status == Status::unsolvable)
    tell("note", "the result says that the puzzle has no tower; this was not checked");
  return run.finish(run.print(answer_of(problem, lifted)));
}

}  // namespace

CommandGroup exchanging_commands() {
  const Options format_flag =
      flag("--format", "NAME",
           "the formula's file: cnf, icnf, wcnf, wcnf22, opb (or opb16), opb24 or "
           "lp (default: what its name ends in, or cnf)");
  const Options from_flag{
      {"--from", "KIND", "cnf (DIMACS) or exact-cover (Knuth's DLX text)", true}};
  return {
      "Work with other solvers",
      {{.name = "encode",
        .summary = "Write the puzzle as a formula for a SAT, MaxSAT, pseudo-Boolean or MIP solver",
        .examples = {"encode puzzle.txt -o puzzle.cnf", "encode puzzle.txt -o puzzle.lp",
                     "encode puzzle.txt --format opb24 -o puzzle.opb"},
        .options =
            puzzle_file + rule_flags + encoding_flag + format_flag +
            flag("--no-symmetry", "",
                 "keep all towers, so that you can add constraints or count arrangements") +
            flag("--parts", "N",
                 "for icnf: leave about N lines of assumptions open (default: 1000)") +
            flag("--xor", "", "add implied parities as x lines, which only CryptoMiniSat reads") +
            time_limit_flag + reading_flags + output_flag,
        .run = run_encode},
       {.name = "decode",
        .summary = "Rebuild the tower from a solver's output",
        .examples = {"encode puzzle.txt | cadical | insanity decode puzzle.txt -"},
        .options = puzzle_file + operand("MODEL", "the solver's output, or - for standard input") +
                   rule_flags + encoding_flag +
                   flag("--all", "", "give a tower for each model, with --json one a line") +
                   format_flag + time_limit_flag + reading_flags + report_flags,
        .run = run_decode},
       {.name = "reduce",
        .summary = "Turn a formula or an exact cover problem into a puzzle with the same answer",
        .examples = {"reduce --from cnf formula.cnf -o puzzle.txt"},
        .options = from_flag + operand("SOURCE", "the problem, or - for standard input") +
                   time_limit_flag + output_flag,
        .run = run_reduce},
       {.name = "lift",
        .summary = "Turn the tower of a reduced puzzle into a checked solution of its source",
        .examples = {"solve puzzle.txt --json | insanity lift --from cnf formula.cnf -"},
        .options = from_flag + operand("SOURCE", "what 'reduce' was given") +
                   operand("SOLUTION", "what 'solve --json' printed, or - for standard input") +
                   time_limit_flag + report_flags,
        .run = run_lift}}};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"
#include "insanity/dimacs.hpp"

namespace insanity::cli {
namespace {

ExitCode run_encode(const Arguments& arguments) {
  const EncodeOptions options{
      .encoding = arguments.choice<Encoding>("--encoding"),
      .xor_lines = arguments.has("--xor"),
      .format = formula_format_for(arguments.text("--output", "-"),
                                   arguments.choice<FormulaFormat>("--format")),
      .break_symmetry = !arguments.has("--no-symmetry"),
      .parts = arguments.whole("--parts")};
  Run run(arguments, {});
  encode(run.stream(), run.about(load_puzzle(arguments)), options);
  return run.finish(ExitCode::done);
}

}  // namespace

Command encode_command() {
  return {
      .name = "encode",
      .summary = "Write the puzzle as a formula for a SAT, MaxSAT, pseudo-Boolean or MIP solver",
      .examples = {"encode puzzle.txt -o puzzle.cnf", "encode puzzle.txt -o puzzle.lp",
                   "encode puzzle.txt --format opb24 -o puzzle.opb"},
      .options = options::join(
          {{options::puzzle_file(),
            options::encoding(),
            options::format(),
            {"--no-symmetry", "",
             "keep all towers, so that you can add constraints or count arrangements"},
            {"--parts", "N", "for icnf: leave about N lines of assumptions open (default: 1000)"},
            {"--xor", "", "add implied parities as x lines, which only CryptoMiniSat reads"}},
           {options::time_limit()},
           options::layout(),
           options::output()}),
      .run = run_encode};
}

}  // namespace insanity::cli

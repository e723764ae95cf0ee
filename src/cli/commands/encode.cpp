#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "insanity/dimacs.hpp"

namespace insanity::cli {
namespace {

ExitCode run_encode(const Arguments& arguments) {
  const EncodeOptions options{.encoding = arguments.choice<Encoding>("--encoding"),
                              .xor_lines = arguments.has("--xor")};
  Run run(arguments, {});
  encode(run.stream(), load_puzzle(arguments), options);
  run.output().commit();
  return ExitCode::done;
}

}  // namespace

Command encode_command() {
  return {.name = "encode",
          .summary = "Write the puzzle as DIMACS CNF, for any SAT solver",
          .examples = {"encode puzzle.txt -o puzzle.cnf"},
          .options = options::join(
              {{options::puzzle_file(),
                options::encoding(),
                {"--xor", "", "add implied parities as x lines, which only CryptoMiniSat reads"}},
               {options::time_limit()},
               options::layout(),
               options::output()}),
          .run = run_encode};
}

}  // namespace insanity::cli

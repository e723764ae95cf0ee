#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "insanity/proof.hpp"

namespace insanity::cli {
namespace {

ExitCode run_check(const Arguments& arguments) {
  Run run(arguments, {"valid"});
  std::optional<Output> vipr;
  if (arguments.has("--vipr")) vipr.emplace(arguments, "--vipr");
  const Puzzle puzzle = load_puzzle(arguments);
  ProofChecker checker(puzzle, vipr.has_value());
  for (const std::string& path : arguments.all("PROOF")) {
    Input certificate(path);
    checker.add(certificate.stream(), certificate.name());
  }
  const auto fault = checker.find_fault();
  if (vipr && !fault) {
    checker.write_vipr(vipr->stream());
    vipr->commit();
  }
  run.print(
      [&](JsonWriter& json) {
        json.member("valid", !fault);
        if (fault) json.member("reason", *fault);
      },
      [&](std::ostream& out) {
        out << (fault ? "invalid: " + *fault : "valid: the puzzle has no tower") << '\n';
      });
  return run.finish(fault ? ExitCode::definite_no : ExitCode::done);
}

}  // namespace

Command check_command() {
  Option proofs = options::operand(
      "PROOF", "what 'solve --proof' wrote, for the whole search or for each shard");
  proofs.repeatable = true;
  return {.name = "check",
          .summary = "Check a certificate that a puzzle has no tower",
          .examples = {"check puzzle.txt puzzle.proof",
                       "check puzzle.txt shard-*.proof --vipr puzzle.vipr"},
          .options =
              options::join({{options::puzzle_file(),
                              proofs,
                              {"--vipr", "FILE", "also translate it to VIPR, for another checker"},
                              options::time_limit()},
                             options::layout(),
                             options::report()}),
          .run = run_check};
}

}  // namespace insanity::cli

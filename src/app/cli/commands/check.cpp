#include <algorithm>
#include <deque>
#include <filesystem>

#include "app/cli/commands/commands.hpp"
#include "insanity/proof.hpp"
#include "support/budget.hpp"

namespace insanity::cli {
namespace {

/// Each thread reads the whole file, which a pipe does not allow, and has a state of its own.
void add_file(ProofChecker& checker, const std::string& path, std::size_t threads) {
  constexpr std::uintmax_t bytes_worth_a_thread = 1 << 18;
  std::error_code no_file;
  const std::uintmax_t size = std::filesystem::file_size(path, no_file);
  const std::size_t count =
      no_file || path == "-" ? 1 : std::clamp<std::size_t>(size / bytes_worth_a_thread, 1, threads);
  std::deque<Input> inputs;
  std::vector<std::istream*> copies;
  while (copies.size() < count) copies.push_back(&inputs.emplace_back(path).stream());
  checker.add(copies, inputs.front().name());
}

ExitCode run_check(const Arguments& arguments) {
  Run run(arguments, {"valid"});
  std::ostream* vipr = run.second("--vipr");
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  ProofChecker checker(puzzle, vipr != nullptr);
  for (const std::string& path : arguments.all("PROOF"))
    add_file(checker, path, Budget(limits_from(arguments, 0)).threads());
  const auto fault = checker.find_fault();
  if (vipr != nullptr && !fault) {
    checker.write_vipr(*vipr);
    run.commit_second("--vipr");
  }
  return run.finish(print_answer(
      answer_of_check(puzzle, fault, checker.smallest_obstacle(), checker.refuted_subset()), run));
}

}  // namespace

Command check_command() {
  Option proofs = options::operand(
      "PROOF",
      "what 'solve --proof' wrote, for the whole search or for each shard, or 'obstacle --proof'");
  proofs.repeatable = true;
  return {
      .name = "check",
      .summary = "Check a certificate that a puzzle has no tower, or that an obstacle is smallest",
      .examples = {"check puzzle.txt puzzle.proof",
                   "check puzzle.txt shard-*.proof --vipr puzzle.vipr"},
      .options =
          options::join({{options::puzzle_file(),
                          proofs,
                          {"--vipr", "FILE", "also translate it to VIPR, for another checker"},
                          options::time_limit(),
                          options::threads()},
                         options::layout(),
                         options::report()}),
      .run = run_check};
}

}  // namespace insanity::cli

#include "app/cli/commands/commands.hpp"

namespace insanity::cli {
namespace {

ExitCode run_show(const Arguments& arguments) {
  Run run(arguments, {});
  write_puzzle(run.stream(), load_puzzle(arguments));
  run.output().commit();
  return ExitCode::done;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Print the puzzle as it is understood, in the plain format",
          .examples = {"show homework.csv"},
          .options = options::join({{options::puzzle_file()},
                                    {options::time_limit()},
                                    options::layout(),
                                    options::output()}),
          .run = run_show};
}

}  // namespace insanity::cli

#include "tests/support/shell.hpp"

#include <fstream>
#include <stdexcept>

namespace insanity::tests {

Shell::Shell() {
  std::filesystem::create_directory_symlink(INSANITY_SOURCE_FOLDER "/instances",
                                            folder_.file("instances"));
  std::filesystem::create_directory(folder_.file("tmp"));
}

Outcome Shell::run(const std::string& script) const {
  const Redirections files{.output = streams_.file("out"), .errors = streams_.file("err")};
  const std::string prelude = R"(cd "$1" && export PATH="$2:$PATH" TMPDIR="$1/tmp" HOME="$1"; )";
  const Exit exit = run_process(
      {"bash", "-c", prelude + script, "bash", folder_.file(""), INSANITY_PROGRAM_FOLDER}, files,
      Budget({.deadline = deadline_after(300)}));
  return {.code = exit.by_signal ? -exit.code : exit.code,
          .out = contents_of(files.output),
          .err = contents_of(files.errors)};
}

std::string Shell::must(const std::string& script) const {
  const Outcome outcome = run("set -e; " + script);
  if (outcome.code != 0) {
    throw std::runtime_error(script + "\nexit " + std::to_string(outcome.code) + ": " +
                             outcome.out + outcome.err);
  }
  return outcome.out;
}

bool Shell::has_solver(const std::string& command) const {
  const std::string name = command.substr(0, command.find(' '));
  if (run("command -v " + name).code == 0) return true;
  // Debian testing has no CryptoMiniSat.
  if (name != "cryptominisat5" && run(R"(test -n "$CONDA_PREFIX")").code != 0)
    throw std::runtime_error(name + " is missing; scripts/test installs it");
  return false;
}

void Shell::write(const std::string& name, const std::string& text) const {
  std::ofstream(folder_.file(name), std::ios::binary) << text;
}

std::string Shell::read(const std::string& name) const {
  return contents_of(folder_.file(name));
}

}  // namespace insanity::tests

#include "app/bench/experiment.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <thread>

#include "sat/linked_solver.hpp"
#include "sat/solver_output.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace insanity::bench {

std::string describe_host() {
  std::string processor;
  const std::string processors = contents_of("/proc/cpuinfo");
  Lines lines(processors);
  while (const auto line = lines.next()) {
    if (line->starts_with("model name"))
      processor = fmt::format("{} / ", trimmed(line->substr(line->find(':') + 1), " \t"));
  }
  utsname system{};
  uname(&system);
  return fmt::format("{}{} / {} {} {}", processor,
                     count_of(std::thread::hardware_concurrency(), "core"), system.sysname,
                     system.release, system.machine);
}

std::string describe_build() {
  const std::string program = contents_of("/proc/self/exe");
  if (program.empty()) throw SystemError("cannot read /proc/self/exe, to tell which build this is");
  // Only one program ever hashes these bytes, so the hash need not be the same everywhere.
  return fmt::format("b{:011x}", std::uint64_t{std::hash<std::string>()(program)} >> 20);
}

std::string solver_version_of(const SolveOptions& options) {
  if (options.solver.empty()) {
    return options.engine == Engine::sat
               ? sat::backend_name(options.backend.value_or(sat::default_backend))
               : fmt::format("insanity {}", INSANITY_VERSION);
  }
  constexpr auto known = std::to_array<std::string_view>(
      {"cadical", "kissat", "cryptominisat5", "picosat", "lingeling", "clasp", "scip", "highs"});
  const std::string& program = options.solver.front();
  if (std::ranges::count(known, std::filesystem::path(program).filename().string()) == 0) return "";
  const TemporaryFolder folder;
  const Redirections files{.output = folder.file("out"), .errors = "/dev/null"};
  constexpr double patience_seconds = 2;
  try {
    const Exit exit = run_process({program, "--version"}, files,
                                  Budget(Limits{.deadline = deadline_after(patience_seconds)}));
    if (exit.by_signal || exit.code != 0) return "";
  } catch (const Stopped&) {
    return "";
  }
  const std::string printed = contents_of(files.output);
  // Some print the number alone.
  return sat::parse_solver_version(printed.find(' ') == std::string::npos ? "version " + printed
                                                                          : printed);
}

}  // namespace insanity::bench

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <new>
#include <system_error>

#include <malloc.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/output.hpp"
#include "app/cli/parser.hpp"
#include "app/cli/signals.hpp"

namespace insanity::cli {
namespace {

ExitCode run(int argc, const char* const* argv) {
  const std::vector groups{solving_commands(), asking_commands(), teaching_commands(),
                           exchanging_commands(), measuring_commands()};
  const Request request = parse(groups, argc, argv);
  if (request.command != nullptr) return request.command->run(request.arguments);
  Output output("-");
  output.stream() << request.text;
  output.commit();
  return ExitCode::done;
}

ExitCode run_and_report(int argc, const char* const* argv) {
  try {
    return run(argc, argv);
  } catch (const FileError& error) {
    // Nobody reads the output any more, as after `| head`.
    if (error.number() == EPIPE) end_by(SIGPIPE);
    tell("error", error.what());
  } catch (const CheckError& error) {
    tell("internal fault", error.what());
    return ExitCode::internal_fault;
  } catch (const Error& error) {
    tell("error", worded(error.message(), as_flag));
  } catch (const std::bad_alloc&) {
    tell("error", "out of memory");
  } catch (const std::system_error& error) {
    tell("error", std::string("out of memory or threads: ") + error.what());
  } catch (const std::exception& error) {
    tell("internal fault", error.what());
    return ExitCode::internal_fault;
  }
  return ExitCode::bad_input;
}

}  // namespace
}  // namespace insanity::cli

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Left to itself, the allocator keeps freed blocks of up to 32 MB.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);  // NOLINT(concurrency-mt-unsafe): no thread runs yet.
#endif
  std::ios::sync_with_stdio(false);
  insanity::cli::handle_signals();
  // All output is written by now. A SAT solver may still be winding down, and need not be awaited.
  std::_Exit(static_cast<int>(insanity::cli::run_and_report(argc, argv)));
}

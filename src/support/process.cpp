#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Starts the program in a process group of its own, so that one signal reaches its children too.
pid_t spawn(std::vector<std::string>& command, const Redirections& files) {
  std::vector<char*> arguments(command.size() + 1, nullptr);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  constexpr int create = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, files.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, files.output.c_str(), create, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, files.errors.c_str(), create, 0600);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw SystemError(
        fmt::format("cannot start {}: {}", quote(command.front()), system_message(error)));
  }
  return child;
}

/// Leaves the child unreaped, so that its group's number cannot be reused before we signal it.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

std::string system_message(int error) {
  return std::generic_category().message(error);
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / "insanity-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr) {
    throw SystemError("cannot make a temporary folder (see TMPDIR): " +
                      system_message(error ? error.value() : errno));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Exit run_process(std::vector<std::string> command, const Redirections& files,
                 const Budget& budget) {
  const pid_t child = spawn(command, files);
  const Stopwatch watch;
  bool stopped = false;
  while (!stopped && !has_ended(child)) {
    // Short naps at first keep a quick program's measured time true to a few percent.
    const double nap = std::clamp(watch.seconds() / 50, 0.0001, 0.01);
    std::this_thread::sleep_for(std::chrono::duration<double>(nap));
    stopped = budget.exhausted();
  }
  kill(-child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw SystemError("cannot wait for a program: " + system_message(errno));
  }
  if (stopped) throw Stopped();
  if (WIFSIGNALED(status)) return {.by_signal = true, .code = WTERMSIG(status)};
  return {.code = WEXITSTATUS(status)};
}

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (open_quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (open_quote != 0 ? c == open_quote : c == '\'' || c == '"') {
      open_quote = open_quote != 0 ? '\0' : c;
    } else if (c == '\\' && open_quote != '\'' && at + 1 < command.size()) {
      words.back() += command[++at];
    } else {
      words.back() += c;
    }
  }
  if (open_quote != 0) throw InputError(fmt::format("{} has an open quote", quote(command)));
  if (words.empty()) throw InputError("the solver's command is empty");
  return words;
}

}  // namespace insanity

#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <sstream>
#include <system_error>
#include <thread>
#include <utility>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Starts the program in a process group of its own, so that one signal reaches its children too.
/// With a `lifeline`, that descriptor is its standard input.
pid_t spawn(std::vector<std::string> command, const Redirections& files,
            std::optional<int> lifeline = {}) {
  std::vector<char*> arguments(command.size() + 1, nullptr);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  constexpr int create = O_WRONLY | O_CREAT | O_TRUNC;
  if (lifeline) {
    posix_spawn_file_actions_adddup2(&actions, *lifeline, STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, files.input.c_str(), O_RDONLY, 0);
  }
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

Exit wait_for(pid_t child) {
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  const bool by_signal = WIFSIGNALED(status);
  return {
      .by_signal = by_signal,
      .code = by_signal ? WTERMSIG(status) : WEXITSTATUS(status),
      .peak_memory_mb = static_cast<double>(usage.ru_maxrss) / 1024,
      .cpu_seconds = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                     (static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6)};
}

/// Our ends of the helpers' pipes. `O_CLOEXEC` does not cover a `fork` that runs no program, as in
/// Python's `multiprocessing`, and such a child would keep each helper waiting while it lives.
struct Lifelines {
  std::mutex mutex;
  std::vector<int> ends;
};

Lifelines& lifelines() {
  static Lifelines& all = *new Lifelines;  // Never destroyed, since a thread may outlast `main`.
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { all.mutex.lock(); }, [] { all.mutex.unlock(); },
                     [] {
                       std::ranges::for_each(std::exchange(all.ends, {}), close);
                       all.mutex.unlock();
                     });
  return all;
}

}  // namespace

std::string system_message(int error) {
  return std::generic_category().message(error);
}

LastWill::LastWill(const std::string& command, const std::string& argument) {
  const std::scoped_lock no_fork(lifelines().mutex);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw SystemError("cannot make a pipe: " + system_message(errno));
  try {
    helper_ =
        spawn({"/bin/sh", "-c", "trap '' HUP INT QUIT TERM; read -r _; " + command, "sh", argument},
              {.output = "/dev/null", .errors = "/dev/null"}, ends[0]);
    lifelines().ends.push_back(ends[1]);
  } catch (...) {
    std::ranges::for_each(ends, close);
    throw;
  }
  close(ends[0]);
  pipe_ = ends[1];
}

LastWill::~LastWill() {
  std::unique_lock no_fork(lifelines().mutex);
  if (std::erase(lifelines().ends, pipe_) > 0) close(pipe_);
  no_fork.unlock();
  wait_for(helper_);
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / "insanity-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr) {
    throw SystemError("cannot make a temporary folder (see TMPDIR): " +
                      system_message(error ? error.value() : errno));
  }
  path_ = name;
  try {
    removal_.emplace(R"(command -p rm -rf -- "$1")", name);
  } catch (...) {
    std::filesystem::remove(path_, error);
    throw;
  }
}

Exit run_process(std::vector<std::string> command, const Redirections& files,
                 const Budget& budget) {
  const pid_t child = spawn(std::move(command), files);
  try {
    const LastWill kill_group(R"(kill -s KILL -- "-$1")", std::to_string(child));
    const Stopwatch watch;
    for (; !has_ended(child); budget.check()) {
      // Short naps at first keep a quick program's measured time true to a few percent.
      const double nap = std::clamp(watch.seconds() / 50, 0.0001, 0.01);
      std::this_thread::sleep_for(std::chrono::duration<double>(nap));
    }
  } catch (...) {
    kill(-child, SIGKILL);
    budget.record({.peak_memory_mb = wait_for(child).peak_memory_mb});
    throw;
  }
  const Exit exit = wait_for(child);
  budget.record({.peak_memory_mb = exit.peak_memory_mb});
  return exit;
}

void write_scratch_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  std::ofstream file(path, std::ios::binary);
  write(file);
  if (!file.flush()) throw SystemError("cannot write " + path + ": " + system_message(errno));
}

std::string contents_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
}

std::string last_words(const Redirections& files) {
  const std::string errors = contents_of(files.errors);
  std::string_view last;
  Lines lines(errors);
  while (const auto line = lines.next()) last = line->empty() ? last : *line;
  return printable(last.substr(0, 300));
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

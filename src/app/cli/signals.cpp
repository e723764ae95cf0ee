#include "app/cli/signals.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <new>

#include "insanity/files.hpp"

namespace insanity::cli {
namespace {

struct SignalState {
  std::atomic<bool> interrupted = false;
  std::atomic<int> gentle_stops = 0;
  std::atomic<bool> allocation_failed = false;
};

SignalState& state() {
  static constinit SignalState shared;
  return shared;
}

/// A repeated signal changes nothing, since `timeout` sends two. The alarm ends a stop that hangs.
void on_stop(int signal) {
  constexpr unsigned patience_seconds = 5;
  if (signal != SIGALRM && state().interrupted.exchange(true)) return;
  if (signal == SIGALRM || state().gentle_stops == 0)
    end_now("insanity: interrupted\n", ExitCode::undecided);
  alarm(patience_seconds);
}

/// A thread or a stack that cannot get its memory leaves no trace in `errno`, so this also tries
/// to get some.
bool short_of_memory() {
  constexpr std::size_t two_stacks = 16 << 20;
  return errno == ENOMEM || state().allocation_failed ||
         mmap(nullptr, two_stacks, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
             MAP_FAILED;
}

/// Without memory, GMP and M4RI abort, nauty exits with 1, and a SAT solver may crash.
void on_crash(int signal) {
  if (short_of_memory()) end_now("insanity: error: out of memory\n", ExitCode::bad_input);
  end_now(signal == 0 ? "insanity: internal fault: a library ended the program\n"
                      : "insanity: internal fault: the program crashed\n",
          ExitCode::internal_fault);
}

void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action{};
  // `nohup` asks for this one to be ignored.
  if (signal == SIGHUP && sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
    return;
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

/// M4RI allocates, and may abort, while it is being loaded. This section runs before that.
[[gnu::used, gnu::section(".preinit_array")]] void (*const catch_early_aborts)() = [] {
  set_handler(SIGABRT, on_crash);
};

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) set_handler(signal, on_stop);
  for (const int signal : {SIGPIPE, SIGXFSZ}) set_handler(signal, SIG_IGN);
  for (const int signal : {SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2}) set_handler(signal, end_by);
  set_handler(SIGCHLD, SIG_DFL);

  static std::array<char, 1 << 16> spare_stack;
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_flags = 0, .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGABRT, SIGSEGV, SIGBUS}) set_handler(signal, on_crash);
  std::set_new_handler([] {
    state().allocation_failed = true;
    throw std::bad_alloc();
  });
  std::atexit([] { on_crash(0); });  // We never call `exit` ourselves.
}

void end_now(std::string_view message, ExitCode code) {
  OutputFile::remove_drafts();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(code));
}

void end_by(int signal) {
  OutputFile::remove_drafts();
  set_handler(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  raise(signal);
  _exit(128 + signal);
}

const std::atomic<bool>& interrupted() {
  return state().interrupted;
}

GentleStop::GentleStop() {
  ++state().gentle_stops;
}

GentleStop::~GentleStop() {
  --state().gentle_stops;
}

}  // namespace insanity::cli

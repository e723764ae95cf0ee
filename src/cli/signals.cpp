#include "cli/signals.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "cli/command.hpp"

namespace insanity::cli {
namespace {

struct SignalState {
  std::atomic<bool> interrupted = false;
  std::atomic<bool> gentle = false;
  std::array<std::atomic<const char*>, 4> temporary_files{};
};

SignalState& state() {
  static constinit SignalState shared;
  return shared;
}

[[noreturn]] void end_now(std::string_view message, ExitCode code) {
  for (const auto& slot : state().temporary_files) {
    if (const char* path = slot.load()) unlink(path);
  }
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(code));
}

/// A repeated signal changes nothing, since `timeout` sends two. The alarm ends a stop that hangs.
void on_stop(int signal) {
  constexpr unsigned patience_seconds = 5;
  if (signal != SIGALRM && state().interrupted.exchange(true)) return;
  if (signal == SIGALRM || !state().gentle) end_now("insanity: interrupted\n", ExitCode::undecided);
  alarm(patience_seconds);
}

/// GMP and M4RI abort when they run out of memory.
void on_abort(int /*signal*/) {
  if (errno == ENOMEM) end_now("insanity: error: out of memory\n", ExitCode::bad_input);
  end_now("insanity: internal fault: the program aborted\n", ExitCode::internal_fault);
}

void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action{};
  // `nohup` asks for this one to be ignored.
  if (signal == SIGHUP && sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
    return;
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) set_handler(signal, on_stop);
  for (const int signal : {SIGPIPE, SIGXFSZ}) set_handler(signal, SIG_IGN);
  set_handler(SIGABRT, on_abort);
  set_handler(SIGCHLD, SIG_DFL);
}

const std::atomic<bool>& interrupted() {
  return state().interrupted;
}

GentleStop::GentleStop() {
  state().gentle = true;
}

GentleStop::~GentleStop() {
  state().gentle = false;
}

RemovedOnSignal::RemovedOnSignal(const char* path) {
  for (auto& slot : state().temporary_files) {
    if (slot.load() == nullptr) slot_ = &slot;
  }
  if (slot_ != nullptr) *slot_ = path;
}

RemovedOnSignal::~RemovedOnSignal() {
  if (slot_ != nullptr) *slot_ = nullptr;
}

}  // namespace insanity::cli

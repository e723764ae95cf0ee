#include "sat/linked_solver.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <new>
#include <thread>
#include <tuple>

namespace insanity::sat {
namespace {

using namespace std::chrono_literals;

/// In primary variables. From here on, copying or freeing a formula takes a second or more.
constexpr std::size_t large_formula = 200'000;

class Loader : public ClauseSink {
 public:
  Loader(Backend& backend, const Budget& budget) : backend_(backend), budget_(budget) {}

  [[nodiscard]] std::size_t clause_count() const { return clause_count_; }

 private:
  void take(std::span<const Lit> clause) override {
    // In steps, since declaring millions at once takes seconds.
    constexpr std::size_t step = 1 << 16;
    budget_.check_rarely(++clause_count_);
    while (declared_ < variable_count()) {
      declared_ = std::min(variable_count(), declared_ + step);
      backend_.declare(declared_);
      if (declared_ < variable_count()) budget_.check();
    }
    backend_.add(clause);
  }

  Backend& backend_;
  const Budget& budget_;
  std::size_t declared_ = 0;
  std::size_t clause_count_ = 0;
};

std::unique_ptr<Backend> make_backend([[maybe_unused]] SatBackend kind,
                                      [[maybe_unused]] unsigned threads, std::uint32_t seed) {
#ifdef INSANITY_CRYPTOMINISAT
  if (kind == SatBackend::cryptominisat) return make_cryptominisat(threads, seed);
#endif
  return make_cadical(seed);
}

}  // namespace

std::string backend_name([[maybe_unused]] SatBackend kind) {
#ifdef INSANITY_CRYPTOMINISAT
  if (kind == SatBackend::cryptominisat) return cryptominisat_name();
#endif
  return cadical_name();
}

/// Shared with the threads that may outlive the `LinkedSolver`.
class LinkedSolver::State {
 public:
  explicit State(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}
  ~State() {
    // A solver that ran out of memory is half updated, and its destructor may crash.
    if (broken_) std::ignore = backend_.release();
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  template <typename Use>
  auto use(const Use& work) {
    try {
      return work(*backend_);
    } catch (const std::bad_alloc&) {
      broken_ = true;
      throw;
    }
  }

 private:
  std::unique_ptr<Backend> backend_;
  bool broken_ = false;
};

LinkedSolver::LinkedSolver(SatBackend kind, std::size_t primary_variables)
    : kind_(kind), primary_variables_(primary_variables) {}

// It delegates so that the destructor runs even if loading is stopped.
LinkedSolver::LinkedSolver(const Formula& formula, SatBackend kind, std::uint64_t seed,
                           const Budget& budget)
    : LinkedSolver(kind, formula.primary_variables()) {
  const Stopwatch watch;
  const RecordedAtEnd time(budget, [&] { return Stats{.encoding_seconds = watch.seconds()}; });
  // Each thread gets a copy of the formula, and making those cannot be interrupted.
  const unsigned threads = primary_variables_ < large_formula ? budget.threads() : 1;
  state_ = std::make_shared<State>(
      make_backend(kind, threads, static_cast<std::uint32_t>(seed ^ (seed >> 32))));
  budget.report("loading the formula");
  state_->use([&](Backend& backend) {
    Loader loader(backend, budget);
    formula.write_to(loader);
    budget.record({.variables = loader.variable_count(), .clauses = loader.clause_count()});
  });
}

LinkedSolver::~LinkedSolver() {
  // Freeing a large formula takes seconds, which the caller's time limit does not have.
  if (primary_variables_ < large_formula) return;
  try {
    std::thread([state = std::move(state_)] {}).detach();
  } catch (const std::exception&) {
    return;  // Without a thread to spare, it has been freed here.
  }
}

Answer LinkedSolver::solve(const Budget& budget, std::uint64_t max_conflicts) {
  budget.report("running " + backend_name(kind_));
  const Stopwatch watch;
  const RecordedAtEnd time(budget, [&] { return Stats{.solving_seconds = watch.seconds()}; });
  std::packaged_task<Verdict()> task([state = state_, max_conflicts] {
    return state->use([&](Backend& backend) { return backend.solve(max_conflicts); });
  });
  auto running = task.get_future();
  std::jthread worker(std::move(task));
  // A solver's own limit counts CPU time, and it clears its interrupt flag on entry. So we watch
  // the clock, and keep interrupting. On a large formula it can be deaf for seconds, and is then
  // left to wind down alone.
  constexpr int most_interrupts = 25;
  for (int interrupts = 0; running.wait_for(10ms) != std::future_status::ready;) {
    if (!budget.exhausted()) continue;
    state_->use([](Backend& backend) { backend.interrupt(); });
    if (++interrupts < most_interrupts) continue;
    worker.detach();
    throw Stopped();
  }
  const Verdict verdict = running.get();
  budget.record(state_->use([](Backend& backend) { return backend.last_work(); }));
  if (verdict == Verdict::unknown) budget.check();
  if (verdict != Verdict::satisfiable) return {.verdict = verdict};
  Model model(primary_variables_);
  state_->use([&](Backend& backend) {
    for (std::uint32_t variable = 1; variable <= primary_variables_; ++variable) {
      if (backend.is_true(variable)) model.set_true(variable);
    }
  });
  return {.verdict = verdict, .model = std::move(model)};
}

}  // namespace insanity::sat

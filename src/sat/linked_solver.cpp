#include "sat/linked_solver.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <new>
#include <thread>
#include <tuple>
#include <utility>

#include "sat/cnf.hpp"
#include "support/parallel.hpp"

namespace insanity::sat {
namespace {

using namespace std::chrono_literals;

/// In variables and clauses. From here on, copying or freeing a formula, or moving a solver's
/// tables, takes a good part of a second and cannot be interrupted.
constexpr std::size_t large_formula = 2'500'000;

bool is_large(const Formula& formula, const Budget& budget) {
  if (formula.primary_variables() >= large_formula) return true;
  ClauseCounter counter(budget);
  formula.write_to(counter);
  return counter.variable_count() + counter.clause_count() >= large_formula;
}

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

  template <typename Use>
  auto use(const Use& work) {
    prepare_to_throw();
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

template <typename Work>
auto LinkedSolver::on_thread(Work work, const Budget& budget) {
  std::packaged_task<decltype(state_->use(work))()> task(
      [state = state_, work = std::move(work)] { return state->use(work); });
  auto running = task.get_future();
  std::jthread worker(std::move(task));
  // A solver's own limit counts CPU time, and it clears its interrupt flag on entry. So we watch
  // the clock, and keep interrupting. On a large formula it can be deaf for seconds, and is then
  // left to wind down alone. We hardly wait then, since freeing its memory at exit takes time too.
  const auto ended = [&] { return running.wait_for(10ms) == std::future_status::ready; };
  try {
    while (!ended()) budget.check();
  } catch (const Stopped&) {
    for (int interrupts = large_ ? 2 : 25; interrupts > 0; --interrupts) {
      state_->use([](Backend& backend) { backend.interrupt(); });
      if (interrupts > 1 && ended()) return running.get();
    }
    worker.detach();
    throw;
  }
  return running.get();
}

/// The formula stays on the caller's thread, since it may not outlive the call.
class LinkedSolver::Loader : public ClauseSink {
 public:
  Loader(LinkedSolver& solver, const Budget& budget) : solver_(solver), budget_(budget) {}

  void finish() {
    need(variable_count());
    flush();
    budget_.record({.variables = variable_count(), .clauses = clause_count_});
  }

 private:
  /// Work for a solver that is worth a thread, and yet is soon done.
  struct Batch {
    /// How many variables to declare first, or 0.
    std::size_t variables = 0;
    std::vector<Lit> lits;
    std::vector<std::size_t> sizes;

    void add_to(Backend& backend) const {
      if (variables > 0) backend.declare(variables);
      for (std::size_t start = 0; const std::size_t size : sizes) {
        backend.add(std::span(lits).subspan(start, size));
        start += size;
      }
    }
  };

  /// The most literals, and new variables, in a batch. It then takes some 20 ms.
  static constexpr std::size_t batch_size = 1 << 17;

  void take(std::span<const Lit> clause) override {
    for (const Lit lit : clause) need(lit.variable());
    batch_.lits.insert(batch_.lits.end(), clause.begin(), clause.end());
    batch_.sizes.push_back(clause.size());
    ++clause_count_;
    if (batch_.lits.size() >= batch_size) flush();
  }

  void need(std::size_t variables) {
    while (variables > declared_ + batch_size) {
      batch_.variables = declared_ + batch_size;
      flush();
    }
    if (variables > declared_) batch_.variables = std::max(batch_.variables, variables);
  }

  void flush() {
    budget_.check();
    declared_ = std::max(declared_, batch_.variables);
    solver_.large_ = declared_ + clause_count_ >= large_formula;
    auto load = [batch = std::exchange(batch_, {})](Backend& backend) { batch.add_to(backend); };
    if (solver_.large_) {
      solver_.on_thread(std::move(load), budget_);
    } else {
      solver_.state_->use(load);
    }
  }

  LinkedSolver& solver_;
  const Budget& budget_;
  Batch batch_;
  std::size_t declared_ = 0;
  std::size_t clause_count_ = 0;
};

LinkedSolver::LinkedSolver(SatBackend kind, std::size_t primary_variables)
    : kind_(kind), primary_variables_(primary_variables) {}

// It delegates so that the destructor runs even if loading is stopped.
LinkedSolver::LinkedSolver(const Formula& formula, SatBackend kind, std::uint64_t seed,
                           const Budget& budget)
    : LinkedSolver(kind, formula.primary_variables()) {
  const Stopwatch watch;
  const RecordedAtEnd time(budget, [&] { return Stats{.encoding_seconds = watch.seconds()}; });
  budget.report("loading the formula");
  // Each thread gets a copy of the formula.
  const bool threaded =
      kind == SatBackend::cryptominisat && budget.threads() > 1 && !is_large(formula, budget);
  state_ = std::make_shared<State>(make_backend(kind, threaded ? budget.threads() : 1,
                                                static_cast<std::uint32_t>(seed ^ (seed >> 32))));
  Loader loader(*this, budget);
  formula.write_to(loader);
  loader.finish();
}

LinkedSolver::~LinkedSolver() {
  // Freeing a large formula takes seconds, which the caller's time limit does not have.
  if (!large_) return;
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
  const Verdict verdict =
      on_thread([max_conflicts](Backend& backend) { return backend.solve(max_conflicts); }, budget);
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

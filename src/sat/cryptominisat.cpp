#include "sat/cryptominisat.hpp"

#include <cryptominisat5/cryptominisat.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>

#include "insanity/error.hpp"

namespace insanity::sat {
namespace {

using namespace std::chrono_literals;

/// CryptoMiniSat aborts with more.
constexpr unsigned max_threads = 8;
constexpr std::size_t large_formula = 200'000;
constexpr std::size_t max_variables = (std::size_t{1} << 28) - 1;

class Loader : public ClauseSink {
 public:
  Loader(CMSat::SATSolver& solver, const Budget& budget) : solver_(solver), budget_(budget) {}

 private:
  void take(std::span<const Lit> clause) override {
    budget_.check_rarely(++clause_count_);
    if (variable_count() > max_variables) {
      throw InputError("the formula has more variables than CryptoMiniSat allows");
    }
    // In steps, since declaring millions at once takes seconds. Only a clause makes it do the work.
    while (solver_.nVars() < variable_count()) {
      solver_.new_vars(std::min<std::size_t>(variable_count() - solver_.nVars(), 1 << 16));
      if (solver_.nVars() < variable_count()) {
        solver_.add_clause({CMSat::Lit(0, false), CMSat::Lit(0, true)});
        budget_.check();
      }
    }
    clause_.clear();
    for (const Lit lit : clause) clause_.emplace_back(lit.variable() - 1, lit.negated());
    solver_.add_clause(clause_);  // Its result is unreliable with threads; `solve` will tell.
  }

  CMSat::SATSolver& solver_;
  const Budget& budget_;
  std::vector<CMSat::Lit> clause_;
  std::size_t clause_count_ = 0;
};

}  // namespace

struct CryptoMiniSat::State {
  CMSat::SATSolver solver;
};

CryptoMiniSat::CryptoMiniSat(std::size_t primary_variables)
    : state_(std::make_shared<State>()), primary_variables_(primary_variables) {}

// It delegates so that the destructor runs even if loading is stopped.
CryptoMiniSat::CryptoMiniSat(const Formula& formula, std::uint64_t seed, const Budget& budget)
    : CryptoMiniSat(formula.primary_variables()) {
  CMSat::SATSolver& solver = state_->solver;
  // Each thread gets a copy of the formula, and making those cannot be interrupted.
  solver.set_num_threads(
      primary_variables_ < large_formula ? std::min(budget.threads(), max_threads) : 1);
  solver.set_distill(0);  // It costs more than it saves on these formulas.
  if (seed != 0) {
    solver.set_seed(static_cast<std::uint32_t>(seed ^ (seed >> 32)));
    solver.set_polarity_mode(CMSat::PolarityMode::polarmode_rnd);
  }
  budget.report("loading the formula");
  Loader loader(solver, budget);
  formula.write_to(loader);
}

CryptoMiniSat::~CryptoMiniSat() {
  // Freeing a large formula takes seconds, which the caller's time limit does not have.
  if (primary_variables_ < large_formula) return;
  try {
    std::thread([state = std::move(state_)] {}).detach();
  } catch (const std::exception&) {
    return;  // Without a thread to spare, it has been freed here.
  }
}

Answer CryptoMiniSat::solve(const Budget& budget, std::uint64_t max_conflicts) {
  CMSat::SATSolver& solver = state_->solver;
  solver.set_max_confl(max_conflicts);
  budget.report("running CryptoMiniSat");
  std::packaged_task task([state = state_] { return state->solver.solve(); });
  auto running = task.get_future();
  std::jthread worker(std::move(task));
  // The solver's own limit counts CPU time, and it clears its interrupt flag on entry. So we watch
  // the clock, and keep interrupting. On a large formula it can be deaf for seconds, and is then
  // left to wind down alone.
  for (int interrupts = 0; running.wait_for(10ms) != std::future_status::ready;) {
    if (!budget.exhausted()) continue;
    solver.interrupt_asap();
    if (++interrupts < 25) continue;
    worker.detach();
    throw Stopped();
  }
  const CMSat::lbool verdict = running.get();
  if (verdict == CMSat::l_False) return {.verdict = Verdict::unsatisfiable};
  if (verdict != CMSat::l_True) {
    budget.check();
    return {};
  }
  Model model(primary_variables_);
  for (std::uint32_t variable = 1; variable <= primary_variables_; ++variable) {
    if (solver.get_model()[variable - 1] == CMSat::l_True) model.set_true(variable);
  }
  return {.verdict = Verdict::satisfiable, .model = std::move(model)};
}

std::string CryptoMiniSat::version() {
  return CMSat::SATSolver::get_version();
}

}  // namespace insanity::sat

#include <cstdint>  // CryptoMiniSat 5.8 relies on it.

#include <cryptominisat5/cryptominisat.h>

#include <algorithm>

#include "insanity/error.hpp"
#include "sat/backend.hpp"

namespace insanity::sat {
namespace {

class CryptoMiniSat : public Backend {
 public:
  CryptoMiniSat(unsigned threads, std::uint32_t seed) {
    constexpr unsigned max_threads = 8;  // It aborts with more.
    solver_.set_num_threads(std::min(threads, max_threads));
    solver_.set_distill(0);  // It costs more than it saves on these formulas.
    if (seed != 0) randomize(solver_, seed);
  }

  void declare(std::size_t count) override {
    constexpr std::size_t max_variables = (std::size_t{1} << 28) - 1;
    if (count > max_variables)
      throw InputError("the formula has more variables than CryptoMiniSat allows");
    // It puts off the work until a clause comes, and a tautology keeps that from piling up.
    if (pending_) solver_.add_clause({CMSat::Lit(0, false), CMSat::Lit(0, true)});
    solver_.new_vars(count - solver_.nVars());
    pending_ = true;
  }

  void add(std::span<const Lit> clause) override {
    clause_.clear();
    for (const Lit lit : clause) clause_.emplace_back(lit.variable() - 1, lit.negated());
    solver_.add_clause(clause_);  // Its result is unreliable with threads; `solve` will tell.
    pending_ = false;
  }

  Verdict solve(std::uint64_t max_conflicts) override {
    solver_.set_max_confl(static_cast<std::int64_t>(max_conflicts));
    const CMSat::lbool verdict = solver_.solve();
    if (verdict == CMSat::l_True) return Verdict::satisfiable;
    return verdict == CMSat::l_False ? Verdict::unsatisfiable : Verdict::unknown;
  }

  void interrupt() override { solver_.interrupt_asap(); }

  bool is_true(std::uint32_t variable) override {
    return solver_.get_model()[variable - 1] == CMSat::l_True;
  }

  Stats last_work() override {
    return {.decisions = solver_.get_last_decisions(),
            .conflicts = solver_.get_last_conflicts(),
            .propagations = solver_.get_last_propagations()};
  }

 private:
  /// A template, since version 5.8 takes no seed and has only a default polarity to vary.
  template <typename Solver>
  static void randomize(Solver& solver, std::uint32_t seed) {
    if constexpr (requires { solver.set_seed(seed); }) {
      solver.set_seed(seed);
      solver.set_polarity_mode(decltype(solver.get_polarity_mode())::polarmode_rnd);
    } else {
      solver.set_default_polarity(seed % 2 != 0);
    }
  }

  CMSat::SATSolver solver_;
  std::vector<CMSat::Lit> clause_;
  /// Whether variables were declared after the last clause.
  bool pending_ = false;
};

}  // namespace

std::unique_ptr<Backend> make_cryptominisat(unsigned threads, std::uint32_t seed) {
  return std::make_unique<CryptoMiniSat>(threads, seed);
}

std::string cryptominisat_name() {
  return std::string("CryptoMiniSat ") + CMSat::SATSolver::get_version();
}

}  // namespace insanity::sat

#include <algorithm>
#include <atomic>
#include <cadical.hpp>
#include <climits>

#include "sat/backend.hpp"

namespace insanity::sat {
namespace {

class Cadical : public Backend, private CaDiCaL::Terminator, private CaDiCaL::Learner {
 public:
  explicit Cadical(std::uint32_t seed) {
    solver_.set("quiet", 1);
    // Version 3 can add variables of its own, and would then want ours declared in a way that
    // older versions lack. They ignore the option.
    solver_.set("factor", 0);
    // Its other mode restarts often, which takes a third more conflicts on these formulas.
    solver_.set("stabilizeonly", 1);
    if (seed != 0) {
      solver_.set("seed", static_cast<int>(seed >> 2));
      solver_.set("phase", static_cast<int>(seed % 2));
      solver_.set("shuffle", 1);
      solver_.set("shufflerandom", 1);
    }
    solver_.connect_terminator(this);
    solver_.connect_learner(this);
  }

  void declare(std::size_t count) override {
    const Lit last(static_cast<std::int32_t>(count));
    add(std::initializer_list<Lit>{last, ~last});
  }

  void add(std::span<const Lit> clause) override {
    for (const Lit lit : clause) solver_.add(lit.dimacs());
    solver_.add(0);
  }

  Verdict solve(std::uint64_t max_conflicts) override {
    interrupted_ = false;
    learned_ = 0;
    solver_.limit("conflicts", static_cast<int>(std::min<std::uint64_t>(max_conflicts, INT_MAX)));
    const int code = solver_.solve();
    if (code == 10) return Verdict::satisfiable;
    return code == 20 ? Verdict::unsatisfiable : Verdict::unknown;
  }

  void interrupt() override { interrupted_ = true; }

  bool is_true(std::uint32_t variable) override {
    return solver_.val(static_cast<int>(variable)) > 0;
  }

  /// It tells none of its counters, but it learns a clause from each conflict.
  Stats last_work() override { return {.conflicts = learned_}; }

 private:
  bool terminate() override { return interrupted_; }
  bool learning(int /*size*/) override {
    ++learned_;
    return false;
  }
  void learn(int /*lit*/) override {}

  std::atomic<bool> interrupted_ = false;
  std::uint64_t learned_ = 0;
  CaDiCaL::Solver solver_;
};

}  // namespace

std::unique_ptr<Backend> make_cadical(std::uint32_t seed) {
  return std::make_unique<Cadical>(seed);
}

std::string cadical_name() {
  return std::string("CaDiCaL ") + CaDiCaL::Solver::version();
}

}  // namespace insanity::sat

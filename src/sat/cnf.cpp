#include "sat/cnf.hpp"

#include <algorithm>
#include <limits>

#include "insanity/error.hpp"

namespace insanity::sat {

Lit ClauseSink::add_variables(std::size_t count) {
  if (variable_count_ + count >= std::numeric_limits<std::int32_t>::max()) {
    throw InputError("the formula has more variables than DIMACS solvers can number");
  }
  const Lit first(static_cast<std::int32_t>(variable_count_ + 1));
  variable_count_ += count;
  return first;
}

void ClauseSink::add_contradiction() {
  const Lit lit = add_variables(1);
  add({lit});
  add({~lit});
}

void add_parity(ClauseSink& sink, std::vector<Lit> lits, bool odd) {
  std::ranges::sort(lits);
  std::vector<Lit> uncancelled;
  for (const Lit lit : lits) {
    if (!uncancelled.empty() && uncancelled.back() == lit) {
      uncancelled.pop_back();
    } else {
      uncancelled.push_back(lit);
    }
  }
  if (uncancelled.empty()) return;
  if (!odd) uncancelled.front() = ~uncancelled.front();
  sink.add(uncancelled);
}

}  // namespace insanity::sat

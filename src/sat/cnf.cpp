#include "sat/cnf.hpp"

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

}  // namespace insanity::sat

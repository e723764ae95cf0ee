#pragma once

#include <string>
#include <vector>

#include "sat/cnf.hpp"

namespace insanity::sat {

/// A formula that can write itself out any number of times, alike each time.
class Formula {
 public:
  virtual ~Formula() = default;

  /// The first variables, whose values say all there is to know about a solution.
  [[nodiscard]] virtual std::size_t primary_variables() const = 0;

  /// Lines that explain the variables to a person.
  [[nodiscard]] virtual std::vector<std::string> comments() const { return {}; }

  /// Adds the constraints to a sink that has the primary variables and no others yet.
  virtual void add_clauses(ClauseSink& sink) const = 0;

  /// Adds implied constraints, each as a list of literals of which an odd number are true.
  virtual void add_parities(ClauseSink& /*sink*/) const {}

  /// The literals that should be true, as many as can be. Each is a soft clause of MaxSAT.
  [[nodiscard]] virtual std::vector<Lit> wishes() const { return {}; }

  void write_to(ClauseSink& sink) const {
    sink.add_variables(primary_variables());
    add_clauses(sink);
  }
};

}  // namespace insanity::sat

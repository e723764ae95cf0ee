#include <fmt/format.h>

#include <algorithm>

#include "make/reductions/source_problem.hpp"
#include "sat/dimacs_reader.hpp"

namespace insanity {
namespace {

class Satisfiability : public SourceProblem {
 public:
  explicit Satisfiability(sat::StoredCnf cnf) : cnf_(std::move(cnf)) {}

  std::vector<Term> build(Gadgets& gadgets) const override {
    std::vector<Term> variables(cnf_.variable_count);
    for (std::size_t index = 0; index < variables.size(); ++index) {
      variables[index] = gadgets.add_variable(fmt::format("x{}", index + 1));
    }
    for (std::size_t number = 1; const auto& clause : cnf_.clauses) {
      std::vector<Term> terms(clause.size());
      std::ranges::transform(clause, terms.begin(), [&](sat::Lit lit) {
        return lit.negated() ? ~variables[lit.variable() - 1] : variables[lit.variable() - 1];
      });
      // A clause holds when its literals and false are not all equal.
      terms.push_back(Gadgets::false_term);
      gadgets.require_chain(std::move(terms), std::nullopt, fmt::format("clause{}", number++));
    }
    return variables;
  }

  [[nodiscard]] std::optional<std::string> find_fault(
      const std::vector<bool>& values) const override {
    const auto holds = [&](sat::Lit lit) { return values[lit.variable() - 1] != lit.negated(); };
    for (std::size_t index = 0; index < cnf_.clauses.size(); ++index) {
      if (std::ranges::none_of(cnf_.clauses[index], holds))
        return fmt::format("clause {} is false", index + 1);
    }
    return std::nullopt;
  }

 private:
  sat::StoredCnf cnf_;
};

}  // namespace

std::unique_ptr<SourceProblem> parse_cnf(std::string_view text, const std::string& source) {
  return std::make_unique<Satisfiability>(sat::parse_dimacs(text, source));
}

}  // namespace insanity

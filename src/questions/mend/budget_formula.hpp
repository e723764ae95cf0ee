#pragma once

#include "puzzle/placements.hpp"
#include "sat/formula.hpp"

namespace insanity::mend {

/// Satisfiable exactly when some layout that places every piece costs at most `most_cost`. Clause
/// learning refutes structured puzzles in which weights see nothing. The placements must outlive
/// it.
class BudgetFormula : public sat::Formula {
 public:
  BudgetFormula(const Placements& placements, std::size_t most_cost)
      : placements_(placements), most_cost_(most_cost) {}

  [[nodiscard]] std::size_t primary_variables() const override {
    return placements_.pieces() * placements_.left_out();
  }
  void add_clauses(sat::ClauseSink& sink) const override;

  [[nodiscard]] Layout read_layout(const sat::Model& model) const;

 private:
  using Lits = std::vector<sat::Lit>;

  [[nodiscard]] sat::Lit takes(std::size_t piece, Option option) const;
  void add_piece(sat::ClauseSink& sink, std::size_t piece, std::vector<Lits>& lists) const;

  const Placements& placements_;
  std::size_t most_cost_;
};

}  // namespace insanity::mend

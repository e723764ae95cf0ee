#include "sat/writers.hpp"

#include "sat/cnf.hpp"
#include "support/text_writer.hpp"

namespace insanity::sat {
namespace {

/// As in the model counting competition. CryptoMiniSat from 5.12, and so ApproxMC, refuses a second
/// such line, and `c ind` beside it.
void write_projection(TextWriter& text, std::size_t variables) {
  text << "c t pmc\nc p show ";
  for (std::size_t variable = 1; variable <= variables; ++variable) text << variable << " ";
  text << "0\n";
}

}  // namespace

void write_dimacs(std::ostream& out, const Document& document, const Budget& budget) {
  const Formula& formula = document.formula;
  const std::vector<Lit> wishes = formula.wishes();
  ClauseCounter counter(budget);
  formula.write_to(counter);
  if (document.xor_lines) formula.add_parities(counter);
  const std::size_t clauses = counter.clause_count() + wishes.size();
  budget.record({.variables = counter.variable_count(), .clauses = clauses});

  TextWriter text(out);
  // The fixed prefix keeps a comment from being taken for a directive (`c ind`, `c p show`).
  for (const std::string& comment : document.comments) text << "c insanity: " << comment << "\n";
  if (document.projected) write_projection(text, formula.primary_variables());
  // A hard clause weighs more than all soft ones.
  std::string hard = wishes.empty() ? "" : fmt::format("{} ", wishes.size() + 1);
  if (document.format == FormulaFormat::icnf) {
    text << "p inccnf\n";
  } else if (document.format == FormulaFormat::wcnf22) {
    hard = "h ";
  } else if (document.format == FormulaFormat::wcnf) {
    text << fmt::format("p wcnf {} {} {}\n", counter.variable_count(), clauses, wishes.size() + 1);
  } else {
    text << fmt::format("p cnf {} {}\n", counter.variable_count(), clauses);
  }
  std::string_view prefix = hard;
  ClauseCounter printer(budget, [&](std::span<const Lit> clause) {
    text << prefix;
    for (const Lit lit : clause) text << lit.dimacs() << " ";
    text << "0\n";
  });
  formula.write_to(printer);
  prefix = "x";
  if (document.xor_lines) formula.add_parities(printer);
  prefix = "1 ";
  for (const Lit wish : wishes) printer.add({wish});
  prefix = "a ";
  for (const Assumptions& part : document.parts) printer.add(part);
  text.flush();
}

}  // namespace insanity::sat

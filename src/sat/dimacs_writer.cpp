#include "sat/dimacs_writer.hpp"

#include "support/text_writer.hpp"

namespace insanity::sat {
namespace {

class Counter : public ClauseSink {
 public:
  explicit Counter(const Budget& budget) : budget_(budget) {}
  [[nodiscard]] std::size_t clause_count() const { return clause_count_; }

 private:
  void take(std::span<const Lit> /*clause*/) override { budget_.check_rarely(++clause_count_); }

  const Budget& budget_;
  std::size_t clause_count_ = 0;
};

class Printer : public ClauseSink {
 public:
  Printer(TextWriter& text, std::string_view prefix, const Budget& budget)
      : text_(text), prefix_(prefix), budget_(budget) {}

 private:
  void take(std::span<const Lit> clause) override {
    budget_.check_rarely(++clause_count_);
    text_ << prefix_;
    for (const Lit lit : clause) text_ << lit.dimacs() << " ";
    text_ << "0\n";
  }

  TextWriter& text_;
  std::string_view prefix_;
  const Budget& budget_;
  std::size_t clause_count_ = 0;
};

}  // namespace

void write_dimacs(std::ostream& out, const Formula& formula, bool xor_lines, const Budget& budget) {
  Counter counter(budget);
  formula.write_to(counter);
  if (xor_lines) formula.add_parities(counter);

  TextWriter text(out);
  // The fixed prefix keeps a comment from being taken as an option (`c --seed=7`, `c ind`).
  for (const std::string& comment : formula.comments()) text << "c insanity: " << comment << "\n";
  text << "p cnf " << counter.variable_count() << " " << counter.clause_count() << "\n";
  Printer clauses(text, "", budget);
  formula.write_to(clauses);
  if (xor_lines) {
    Printer parities(text, "x", budget);
    formula.add_parities(parities);
  }
  text.flush();
}

}  // namespace insanity::sat

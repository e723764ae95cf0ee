#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>

#include "sat/writers.hpp"
#include "support/text_writer.hpp"

namespace insanity::sat {
namespace {

struct Term {
  std::uint32_t variable;
  std::int64_t factor;
};

/// A sum of terms that equals its bound, or else is at least that.
struct LinearConstraint {
  std::vector<Term> terms;
  bool equal = false;
  std::int64_t bound = 0;
};

/// Restates clauses and counts over variables of 0 and 1, where "not x" is 1 - x.
class Linearizer : public ClauseSink {
 public:
  Linearizer(std::function<void(const LinearConstraint&)> visit, const Budget& budget)
      : visit_(std::move(visit)), budget_(budget) {}

  void add_count(std::span<const Lit> lits, std::size_t least, std::size_t most) override {
    budget_.check_rarely(++counts_);
    if (least > std::min(lits.size(), most)) {
      add_contradiction();
      return;
    }
    if (least > 0 || (least == most && !lits.empty())) emit(lits, 1, least, least == most);
    if (most < lits.size() && least != most) emit(lits, -1, most, false);
  }

  void add_at_most_one(std::span<const Lit> lits, AtMostOne /*method*/) override {
    add_count(lits, 0, 1);
  }

  void add_cut(std::span<const Lit> lits, std::size_t least, std::size_t most) override {
    add_count(lits, least, most);
  }

 private:
  void take(std::span<const Lit> clause) override { add_count(clause, 1, SIZE_MAX); }

  /// Both formats want each variable once, and OPB has no "at most".
  void emit(std::span<const Lit> lits, std::int64_t sign, std::size_t bound, bool equal) {
    sorted_.assign(lits.begin(), lits.end());
    std::ranges::sort(sorted_, {}, [](Lit lit) { return lit.variable(); });
    std::vector<Term>& terms = constraint_.terms;
    terms.clear();
    constraint_.equal = equal;
    constraint_.bound = sign * static_cast<std::int64_t>(bound);
    for (const Lit lit : sorted_) {
      if (terms.empty() || terms.back().variable != lit.variable())
        terms.push_back({.variable = lit.variable(), .factor = 0});
      terms.back().factor += lit.negated() ? -sign : sign;
      if (lit.negated()) constraint_.bound -= sign;
    }
    visit_(constraint_);
  }

  std::function<void(const LinearConstraint&)> visit_;
  const Budget& budget_;
  std::size_t counts_ = 0;
  std::vector<Lit> sorted_;
  LinearConstraint constraint_;
};

/// What the first line of OPB states.
struct LinearSize {
  std::size_t constraints = 0;
  std::size_t equations = 0;
  /// The largest sum of the magnitudes of all numbers in a constraint.
  std::uint64_t largest_sum = 0;

  void add(const LinearConstraint& constraint) {
    ++constraints;
    if (constraint.equal) ++equations;
    std::uint64_t sum = std::abs(constraint.bound);
    for (const Term& term : constraint.terms) sum += std::abs(term.factor);
    largest_sum = std::max(largest_sum, sum);
  }
};

/// A line of LP may have only 255 characters, and a constraint of OPB only one line.
constexpr std::size_t lp_terms_per_line = 10;

void write_constraint(TextWriter& text, const LinearConstraint& constraint, bool lp) {
  for (std::size_t written = 0; const auto [variable, factor] : constraint.terms) {
    text << (factor < 0 ? "" : "+") << factor << " x" << variable
         << (++written % lp_terms_per_line == 0 && lp ? "\n  " : " ");
  }
  text << (constraint.equal ? "= " : ">= ") << constraint.bound << (lp ? "\n" : " ;\n");
}

}  // namespace

void write_linear(std::ostream& out, const Document& document, const Budget& budget) {
  LinearSize size;
  Linearizer counter([&](const LinearConstraint& constraint) { size.add(constraint); }, budget);
  document.formula.write_to(counter);
  const std::size_t variables = counter.variable_count();
  budget.record({.variables = variables, .clauses = size.constraints});

  const bool lp = document.format == FormulaFormat::lp;
  TextWriter text(out);
  if (!lp) text << "* #variable= " << variables << " #constraint= " << size.constraints;
  if (document.format == FormulaFormat::opb24)
    text << " #equal= " << size.equations << " intsize= " << std::bit_width(size.largest_sum);
  if (!lp) text << "\n";
  for (const std::string& comment : document.comments)
    text << (lp ? "\\" : "*") << " insanity: " << comment << "\n";
  if (lp) text << "Minimize\n obj: 0 x1\nSubject To\n";
  std::size_t number = 0;
  Linearizer printer(
      [&](const LinearConstraint& constraint) {
        if (lp) text << " c" << ++number << ": ";
        write_constraint(text, constraint, lp);
      },
      budget);
  document.formula.write_to(printer);
  if (lp) {
    text << "Binary";
    for (std::size_t variable = 1; variable <= variables; ++variable)
      text << (variable % lp_terms_per_line == 1 ? "\n x" : " x") << variable;
    text << "\nEnd\n";
  }
  text.flush();
}

}  // namespace insanity::sat

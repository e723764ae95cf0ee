#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "insanity/error.hpp"
#include "make/reductions/gadgets.hpp"
#include "sat/cnf.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

struct StoredCnf {
  std::size_t variable_count = 0;
  std::vector<std::vector<sat::Lit>> clauses;
};

constexpr std::size_t max_variables = 10'000'000;

/// Reads DIMACS CNF as it occurs: comments anywhere, clauses over several lines, and SATLIB's `%`
/// trailer. It refuses a header whose counts are false.
class DimacsReader {
 public:
  DimacsReader(std::string_view text, std::string source)
      : lines_(text), source_(std::move(source)) {}

  StoredCnf read() && {
    read_header();
    while (next_line() && words_.front() != "%") {
      for (const std::string_view word : words_) read_literal(word);
    }
    while (next_line()) {
      if (words_.size() > 1 || words_.front() != "0")
        fail("there is more after the '%' that ends the formula");
    }
    if (!clause_.empty())
      fail("the last clause does not end in 0, as each must; is the file cut short?");
    if (cnf_.clauses.size() != promised_clauses_) {
      fail(fmt::format("the header says {}, but the file has {}",
                       count_of(promised_clauses_, "clause"), cnf_.clauses.size()));
    }
    return std::move(cnf_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(source_, cause, std::max<std::size_t>(lines_.number(), 1));
  }

  bool next_line() {
    while (const auto line = lines_.next()) {
      split(*line, " \t", words_);
      if (!words_.empty() && !words_.front().starts_with('c')) return true;
    }
    return false;
  }

  void read_header() {
    const bool shaped = next_line() && words_.size() == 4 && words_[0] == "p" && words_[1] == "cnf";
    const auto variables = shaped ? parse_number<std::size_t>(words_[2]) : std::nullopt;
    const auto clauses = shaped ? parse_number<std::size_t>(words_[3]) : std::nullopt;
    if (!variables || !clauses) fail("DIMACS starts with the header 'p cnf VARIABLES CLAUSES'");
    if (*variables > max_variables) {
      fail(fmt::format("a formula has at most {}", count_of(max_variables, "variable")));
    }
    cnf_.variable_count = *variables;
    promised_clauses_ = *clauses;
  }

  void read_literal(std::string_view word) {
    const auto value = parse_number<std::int64_t>(word);
    if (!value || word.starts_with("-0"))
      fail(quote(word) + " is not a literal; a clause is numbers such as '1 -2 0', between blanks");
    if (*value == 0) {
      if (cnf_.clauses.size() == promised_clauses_) {
        fail(fmt::format("the header says {}, but the file has more",
                         count_of(promised_clauses_, "clause")));
      }
      cnf_.clauses.push_back(std::exchange(clause_, {}));
      return;
    }
    const auto limit = static_cast<std::int64_t>(cnf_.variable_count);
    if (*value < -limit || *value > limit) {
      fail(fmt::format("the header says {}, but here is {}",
                       count_of(cnf_.variable_count, "variable"), *value));
    }
    clause_.emplace_back(static_cast<std::int32_t>(*value));
  }

  Lines lines_;
  std::string source_;
  std::vector<std::string_view> words_;
  std::size_t promised_clauses_ = 0;
  std::vector<sat::Lit> clause_;
  StoredCnf cnf_;
};

class Satisfiability : public SourceProblem {
 public:
  explicit Satisfiability(StoredCnf cnf) : cnf_(std::move(cnf)) {}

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
  StoredCnf cnf_;
};

}  // namespace

std::unique_ptr<SourceProblem> parse_cnf(std::string_view text, const std::string& source) {
  return std::make_unique<Satisfiability>(DimacsReader(text, source).read());
}

}  // namespace insanity

#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>
#include "insanity/encoding.hpp"
#include "support/budget.hpp"

namespace insanity::sat {

/// A variable, numbered from 1, or its negation.
class Lit {
 public:
  constexpr explicit Lit(std::int32_t dimacs) : dimacs_(dimacs) {}

  [[nodiscard]] constexpr std::int32_t dimacs() const { return dimacs_; }
  [[nodiscard]] constexpr bool negated() const { return dimacs_ < 0; }
  [[nodiscard]] constexpr std::uint32_t variable() const { return negated() ? -dimacs_ : dimacs_; }
  constexpr Lit operator~() const { return Lit(-dimacs_); }
  constexpr auto operator<=>(const Lit&) const = default;

 private:
  std::int32_t dimacs_;
};

/// Takes a formula constraint by constraint. Formulas are never stored: a large one is gigabytes.
/// Unless a sink can state a count as it is, it gets clauses for that.
class ClauseSink {
 public:
  virtual ~ClauseSink() = default;

  /// Declares `count` variables after the present ones, and returns the first.
  Lit add_variables(std::size_t count);
  [[nodiscard]] std::size_t variable_count() const { return variable_count_; }

  void add(std::span<const Lit> clause) { take(clause); }
  void add(std::initializer_list<Lit> clause) { take(clause); }

  /// From `least` to `most` of the literals are true. One that is listed twice counts twice. For a
  /// fixed `most`, its clauses are linear in the literals, and leave their own variables no choice.
  virtual void add_count(std::span<const Lit> lits, std::size_t least, std::size_t most);

  /// The same from 0 to 1 of different variables, with its clauses by that method.
  virtual void add_at_most_one(std::span<const Lit> lits, AtMostOne method);

  /// A count that the other constraints imply. It tightens a linear relaxation, and is not worth
  /// any clauses.
  virtual void add_cut(std::span<const Lit> /*lits*/, std::size_t /*least*/, std::size_t /*most*/) {
  }

  /// What cannot hold, without the empty clause that some tools reject.
  void add_contradiction();

 private:
  virtual void take(std::span<const Lit> clause) = 0;

  std::size_t variable_count_ = 0;
};

/// Adds to a sink of parities that the number of true literals is odd, or else even.
void add_parity(ClauseSink& sink, std::vector<Lit> lits, bool odd);

/// The values of a formula's first variables. Those that a solver left out are false.
class Model {
 public:
  explicit Model(std::size_t variable_count = 0) : values_(variable_count + 1) {}

  void set_true(std::uint32_t variable) { values_[variable] = true; }
  [[nodiscard]] bool holds(Lit lit) const { return values_[lit.variable()] != lit.negated(); }

 private:
  std::vector<bool> values_;
};

enum class Verdict : std::uint8_t { satisfiable, unsatisfiable, unknown };

struct Answer {
  Verdict verdict = Verdict::unknown;
  /// The first that it listed, or its best.
  Model model{};
  /// All that an outside solver listed, and whether it went on until there was no other.
  std::vector<Model> listed{};
  bool exhausted = false;
  /// Whether the solver said its verdict, and did not just stay silent.
  bool stated = false;
  /// From a MaxSAT solver: how many soft clauses its model fails, and whether none fails fewer.
  std::optional<std::uint64_t> cost{};
  bool optimal = false;
};

/// Measures a formula within a budget, and shows each clause to `visit` if there is one.
class ClauseCounter : public ClauseSink {
 public:
  using Visitor = std::function<void(std::span<const Lit>)>;

  explicit ClauseCounter(const Budget& budget, Visitor visit = {})
      : budget_(budget), visit_(std::move(visit)) {}
  [[nodiscard]] std::size_t clause_count() const { return clause_count_; }

 private:
  void take(std::span<const Lit> clause) override {
    budget_.check_rarely(clause_count_++);
    if (visit_) visit_(clause);
  }

  const Budget& budget_;
  Visitor visit_;
  std::size_t clause_count_ = 0;
};

}  // namespace insanity::sat

#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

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

/// Takes a formula clause by clause. Formulas are never stored: a large one is gigabytes.
class ClauseSink {
 public:
  virtual ~ClauseSink() = default;

  /// Declares `count` variables after the present ones, and returns the first.
  Lit add_variables(std::size_t count);
  [[nodiscard]] std::size_t variable_count() const { return variable_count_; }

  void add(std::span<const Lit> clause) { take(clause); }
  void add(std::initializer_list<Lit> clause) { take(clause); }

 private:
  virtual void take(std::span<const Lit> clause) = 0;

  std::size_t variable_count_ = 0;
};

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
  Model model{};
  /// Whether the solver said its verdict, and did not just stay silent.
  bool stated = false;
};

}  // namespace insanity::sat

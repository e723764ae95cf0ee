#pragma once

#include <functional>

#include "sat/cnf.hpp"
#include "support/budget.hpp"

namespace insanity::sat {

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

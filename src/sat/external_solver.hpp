#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "insanity/dimacs.hpp"
#include "sat/cnf.hpp"
#include "support/budget.hpp"

namespace insanity::sat {

/// A solver's command, in which a format's name in braces stands for the formula's file, and
/// `{out}` for a result file that is read in place of standard output.
class ExternalSolver {
 public:
  /// A command that names no formula gets one appended: `{lp}` for scip and highs, and otherwise
  /// `{cnf}`. Throws `InputError` for a command that names two formats.
  explicit ExternalSolver(std::vector<std::string> command);

  [[nodiscard]] FormulaFormat format() const { return format_; }

  /// Runs it on a temporary file that `write` fills.
  /// Throws `SystemError` if the solver cannot start, crashes or makes no sense, and `Stopped`,
  /// after killing it, when the budget runs out.
  [[nodiscard]] Answer run(const std::function<void(std::ostream&)>& write,
                           std::size_t primary_variables, const Budget& budget) const;

 private:
  std::vector<std::string> command_;
  FormulaFormat format_ = FormulaFormat::cnf;
};

}  // namespace insanity::sat

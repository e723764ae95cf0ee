#pragma once

#include <string>
#include <vector>

#include "sat/formula.hpp"
#include "support/budget.hpp"

namespace insanity::sat {

/// Runs a DIMACS solver on a temporary file. `{cnf}` in the command stands for that file, which is
/// otherwise appended; `{out}` stands for a result file, read in place of standard output.
/// Throws `SystemError` if the solver cannot start, crashes or makes no sense, and `Stopped`,
/// after killing it, when the budget runs out.
Answer run_external_solver(std::vector<std::string> command, const Formula& formula,
                           const Budget& budget);

}  // namespace insanity::sat

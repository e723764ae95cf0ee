#pragma once

#include <iosfwd>

#include "sat/formula.hpp"
#include "support/budget.hpp"

namespace insanity::sat {

/// Writes strict DIMACS: exact counts, single spaces, one clause a line.
void write_dimacs(std::ostream& out, const Formula& formula, bool xor_lines, const Budget& budget);

}  // namespace insanity::sat

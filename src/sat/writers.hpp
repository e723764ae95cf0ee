#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "insanity/dimacs.hpp"
#include "sat/formula.hpp"
#include "support/budget.hpp"
#include "support/names.hpp"

namespace insanity::sat {

/// Literals that are assumed together: a cube, in the sense of cube and conquer.
using Assumptions = std::vector<Lit>;

/// A formula's file.
struct Document {
  const Formula& formula;
  FormulaFormat format = FormulaFormat::cnf;
  std::vector<std::string> comments{};
  /// For `cnf`: whether to add the parities, and to list the primary variables for model counters.
  bool xor_lines = false;
  bool projected = false;
  /// For `icnf`.
  std::vector<Assumptions> parts{};
};

/// How the name of such a file ends, after the dot. Solvers choose their reader by it.
inline std::string_view extension_of(FormulaFormat format) {
  if (format == FormulaFormat::opb16 || format == FormulaFormat::opb24) return "opb";
  return is_maxsat(format) ? "wcnf" : name_of(format);
}

inline bool is_linear(FormulaFormat format) {
  return format == FormulaFormat::lp || extension_of(format) == "opb";
}

// Both record the formula's size.

/// Writes any other format strictly: exact counts, single spaces, one clause a line.
void write_dimacs(std::ostream& out, const Document& document, const Budget& budget);

/// Writes `lp` or a dialect of `opb`, with one or two linear constraints for each count.
void write_linear(std::ostream& out, const Document& document, const Budget& budget);

}  // namespace insanity::sat

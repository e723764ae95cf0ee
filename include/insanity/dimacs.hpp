#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "insanity/puzzle.hpp"
#include "insanity/solve.hpp"

namespace insanity {

struct EncodeOptions {
  /// Unset, it is `pairs`, or for prisms `orientation`.
  std::optional<Encoding> encoding{};
  /// Adds implied parity constraints as `x` lines, which only CryptoMiniSat reads.
  bool xor_lines = false;
};

/// Writes a DIMACS formula, of size linear in the puzzle's, that is satisfiable exactly when the
/// puzzle has a tower. Its comments explain the variables.
void encode(std::ostream& out, const Puzzle& puzzle, const EncodeOptions& options = {});

struct DecodeOptions {
  /// The encoding that the formula was written in.
  std::optional<Encoding> encoding{};
  /// What messages call the input.
  std::string source = "model";
};

/// Reads a SAT solver's output for that formula. A model gives a verified tower, and
/// "unsatisfiable" is passed on as the solver's claim. Throws `InputError` if the text is no
/// solver's output or the model does not fit the puzzle.
[[nodiscard]] Result decode(const Puzzle& puzzle, std::istream& solver_output,
                            const DecodeOptions& options = {});

}  // namespace insanity

#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "insanity/puzzle.hpp"
#include "insanity/solve.hpp"

namespace insanity {

/// The file formats of a formula. All have the same primary variables.
enum class FormulaFormat : std::uint8_t {
  cnf,     ///< DIMACS
  icnf,    ///< the same clauses, then lines of assumptions that cut the search into parts
  wcnf,    ///< MaxSAT with a soft clause for each cube, whose optimum is a tallest partial tower
  opb,     ///< pseudo-Boolean constraints in the dialect that most solvers read, which is `opb16`
  lp,      ///< an integer program in the CPLEX format
  opb16,   ///< with the first line of the competitions up to 2016
  opb24,   ///< with `#equal=` and `intsize=` in that line, as since 2024, which clasp refuses
  wcnf22,  ///< `wcnf` as the MaxSAT evaluations have it since 2022: `h` lines, and no `p` line
};

constexpr bool is_maxsat(FormulaFormat format) {
  return format == FormulaFormat::wcnf || format == FormulaFormat::wcnf22;
}

/// The format for a file of this name: the one that is `asked` for, or else the one that its ending
/// tells, as in `p.lp` or `p.OPB.gz`, or else `cnf`. Throws `InputError` if the ending promises
/// something else.
[[nodiscard]] FormulaFormat formula_format_for(std::string_view file_name,
                                               std::optional<FormulaFormat> asked = {});

/// The format that the command of `SolveOptions::solver` is given; `cnf` if there is none.
[[nodiscard]] FormulaFormat format_read_by(const std::vector<std::string>& solver);

/// The encoding that was asked for, or the shape's default.
[[nodiscard]] Encoding encoding_for(const Shape& shape, std::optional<Encoding> encoding);

inline constexpr std::size_t default_parts = 1000;

struct EncodeOptions {
  /// Unset, it is `pairs`, or for prisms `orientation`.
  std::optional<Encoding> encoding{};
  /// Adds implied parity constraints as `x` lines, which only CryptoMiniSat reads.
  bool xor_lines = false;
  FormulaFormat format = FormulaFormat::cnf;
  /// Keeps one of the towers that differ by a symmetry. Turn it off to add constraints of your own.
  bool break_symmetry = true;
  /// For `icnf`, about how many parts to leave open.
  std::optional<std::size_t> parts{};
  /// A line for the comments, which says where the puzzle comes from.
  std::string origin{};
};

/// Writes a formula, of size linear in the puzzle's, that is satisfiable exactly when the puzzle
/// has a tower; in `wcnf`, with all of its soft clauses. Its comments explain the variables.
/// Throws `InputError` for options that contradict each other.
void encode(std::ostream& out, const Puzzle& puzzle, const EncodeOptions& options = {});

struct DecodeOptions {
  /// The encoding that the formula was written in.
  std::optional<Encoding> encoding{};
  /// What messages call the input.
  std::string source = "model";
  /// Only MaxSAT is read differently, and an answer that states a cost above 0 is taken for that.
  FormulaFormat format = FormulaFormat::cnf;
};

/// Reads a solver's output for that formula. A model gives a verified tower, and
/// "unsatisfiable" is passed on as the solver's claim. Throws `InputError` if the text is no
/// solver's output or the model does not fit the puzzle. Of several models, it takes the first,
/// or the best of MaxSAT.
[[nodiscard]] Result decode(const Puzzle& puzzle, std::istream& solver_output,
                            const DecodeOptions& options = {});

/// The same, with a result for each model that the solver lists, or one result if there is none.
[[nodiscard]] std::vector<Result> decode_all(const Puzzle& puzzle, std::istream& solver_output,
                                             const DecodeOptions& options = {});

}  // namespace insanity

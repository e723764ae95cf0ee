#pragma once

#include <memory>
#include <stdexcept>
#include <vector>

#include "insanity/dimacs.hpp"
#include "insanity/puzzle.hpp"
#include "insanity/solve.hpp"
#include "sat/formula.hpp"

namespace insanity {

/// A model that describes no tower of the puzzle. Whose fault that is depends on where it came
/// from.
class MisfitModel : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A puzzle's formula, with its decoder. The puzzle must outlive it. The primary variables come in
/// an equal block for each cube.
class Encoder : public sat::Formula {
 public:
  /// The tower that a model's primary variables describe, not yet verified. Throws `MisfitModel`.
  [[nodiscard]] virtual Tower read_tower(const sat::Model& model) const = 0;
};

/// Which towers a formula's models are.
struct Scope {
  /// Only one of the towers that differ by a symmetry of the encoding.
  bool break_symmetry = true;
  /// Also those that leave cubes out. Such a cube has all of its primary variables false, and
  /// after those comes a variable for each cube that says whether it is stacked.
  bool partial = false;
};

/// The variables of a partial tower that say whether each cube is stacked.
std::vector<sat::Lit> stacked_variables(std::size_t primary_variables, std::size_t cubes);

/// Throws `InputError` unless its base and its options suit each other, the shape and the format.
void check_encoding(const Shape& shape, Encoding encoding, FormulaFormat format);

/// Throws likewise. Symmetry is broken only without rules, and if both the encoding and the scope
/// say so.
std::unique_ptr<Encoder> make_encoder(const Puzzle& puzzle, std::optional<Encoding> encoding,
                                      Scope scope = {});

}  // namespace insanity

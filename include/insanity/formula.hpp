#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "insanity/dimacs.hpp"
#include "insanity/limits.hpp"

namespace insanity {

/// As in DIMACS: a variable from 1, negative if it is negated.
using Literal = std::int32_t;
using Clause = std::vector<Literal>;

/// The CNF that `encode` writes, with the meaning of its variables, for adding rules of one's own.
/// Every call throws `InputError` for an index that does not exist.
class Formula {
 public:
  /// Throws `InputError` unless the options ask for plain `cnf`, in an encoding that suits the
  /// shape.
  explicit Formula(Puzzle puzzle, const EncodeOptions& options = {});

  struct Cnf {
    std::size_t variables = 0;
    /// Each clause ends in 0.
    std::vector<Literal> literals{};
  };

  /// Makes the clauses, or nothing if a limit is reached. They are not kept.
  [[nodiscard]] std::optional<Cnf> build(const Limits& limits = {}) const;

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] Encoding encoding() const { return encoding_; }
  /// Variables 1 to this describe the tower, and the others follow from them.
  [[nodiscard]] std::size_t primary_variables() const { return primary_variables_; }

  /// In any encoding but `pairs`, the variable that says that a cube has this rotation.
  [[nodiscard]] Literal rotated(std::size_t cube, std::size_t rotation) const;

  /// In `Encoding::pairs`, the variable that says that a cube's pair of opposite faces is on an
  /// axis. Both count front-back, left-right and top-bottom, the pair as the cube is written.
  [[nodiscard]] Literal on_axis(std::size_t cube, std::size_t pair, std::size_t axis) const;

  /// The clause that makes a cube show a color at a position, which is empty if it has no such
  /// face. It needs variables for rotations, and no symmetry broken, or a rule could rule out the
  /// only towers that were kept.
  [[nodiscard]] Clause showing(std::size_t cube, std::size_t position, Color color) const;

  /// The clause that rules out what this model says of the tower, and nothing else.
  [[nodiscard]] Clause blocking(std::span<const Literal> model) const;

  /// The verified tower of a model, in which absent variables are false and unknown ones are
  /// ignored. Throws `InputError` if it is none.
  [[nodiscard]] Result decode(std::span<const Literal> model) const;

 private:
  void require(Encoding::Base base, const char* call) const;

  Puzzle puzzle_;
  Encoding encoding_;
  bool break_symmetry_;
  std::size_t primary_variables_;
};

}  // namespace insanity

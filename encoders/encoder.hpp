#pragma once

#include <memory>
#include <stdexcept>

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

/// A puzzle's formula, with its decoder. The puzzle must outlive it.
class Encoder : public sat::Formula {
 public:
  /// The tower that a model's primary variables describe, not yet verified. Throws `MisfitModel`.
  [[nodiscard]] virtual Tower read_tower(const sat::Model& model) const = 0;
};

/// The encoding that was asked for, or the shape's default.
Encoding encoding_for(const Shape& shape, std::optional<Encoding> encoding);

/// Throws `InputError` if the encoding does not suit the shape.
std::unique_ptr<Encoder> make_encoder(const Puzzle& puzzle, std::optional<Encoding> encoding);

/// What an outside `solver` answered: a verified tower, or its claim. Throws `MisfitModel`.
Result result_of(const Puzzle& puzzle, const Encoder& encoder, const sat::Answer& answer,
                 const std::string& solver);

}  // namespace insanity

#pragma once

#include <memory>
#include <vector>

#include "encoders/encoder.hpp"

namespace insanity {

/// A literal of a smaller formula for each primary variable of a larger one.
struct Substitution {
  static constexpr sat::Lit truth{1};

  std::vector<sat::Lit> images;
  std::size_t variable_count = 1;
};

/// The encoder's formula after the substitution, without the clauses that then hold anyway.
std::unique_ptr<Encoder> substitute(std::unique_ptr<Encoder> encoder, Substitution substitution);

}  // namespace insanity

#pragma once

#include <functional>
#include <span>

#include "search/gf2/circuit.hpp"

namespace insanity::gf2 {

/// Fills the inputs with the `slice`th 64 of some candidate vectors.
using Candidates = std::function<void(std::size_t slice, std::span<Word> inputs)>;

/// The sums of `count` candidates that the circuit maps to zero, as values of its inputs.
Basis kernel_within(const Circuit& circuit, std::size_t count, const Candidates& candidates);

}  // namespace insanity::gf2

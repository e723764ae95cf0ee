#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gf2/circuit.hpp"

namespace insanity::gf2 {

/// Fills the inputs with the `slice`th 64 of some candidate vectors.
using Candidates = std::function<void(std::size_t slice, std::span<Word> inputs)>;

/// A basis of the sums of `count` candidates that the circuit maps to zero, as a word for each
/// input and a bit for each vector; or nothing if that takes over 64 vectors. Uses M4RI.
std::optional<std::vector<Word>> kernel_within(const Circuit& circuit, std::size_t count,
                                               const Candidates& candidates);

}  // namespace insanity::gf2

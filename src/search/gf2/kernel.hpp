#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>
#include "search/gf2/circuit.hpp"

namespace insanity::gf2 {

/// Solutions of a homogeneous system, with at most 64 free choices.
struct Kernel {
  /// Each variable is the sum of the choices in its word. Each choice is itself the first variable
  /// that the earlier choices leave open, so this form does not depend on how it was computed.
  std::vector<Word> forms;
  unsigned choices = 0;
  /// Whether these are certainly all solutions, and not just very probably.
  bool complete = true;
};

/// Nothing if there are more free choices, or if only a `complete` kernel will do and the system
/// is too large for that. Each equation lists different variables, whose sum is zero.
std::optional<Kernel> find_kernel(Groups equations, std::size_t variable_count,
                                  bool must_be_complete, const Budget& budget);

/// The same for a kernel that may be wider, and need not be complete.
std::optional<Basis> find_solutions(const Groups& equations, std::size_t variable_count,
                                    std::size_t most_dimensions, const Budget& budget);

/// Fills the inputs with the `slice`th 64 of some candidate vectors.
using Candidates = std::function<void(std::size_t slice, std::span<Word> inputs)>;

/// The sums of `count` candidates that the circuit maps to zero, as values of its inputs.
Basis kernel_within(const Circuit& circuit, std::size_t count, const Candidates& candidates);

/// Like `kernel_within` on all inputs, in linear memory. Every vector is in the kernel, but they
/// span it only with high probability.
Basis probable_kernel(const Circuit& circuit, const Budget& budget);

/// Three variables that are not all equal.
using Unequal = std::array<std::uint32_t, 3>;

/// The most dimensions that so many triples can be expected to narrow down.
std::size_t most_narrowed_dimensions(std::size_t triples);

/// A subspace of `space` that keeps each vector in which variable 0 is set and no triple is all
/// equal. Requires that the space is within `most_narrowed_dimensions`.
Basis narrow(const Basis& space, std::span<const Unequal> triples, const Budget& budget);

}  // namespace insanity::gf2

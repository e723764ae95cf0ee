#pragma once

#include <array>
#include <span>

#include "search/gf2/circuit.hpp"

namespace insanity::gf2 {

/// Three variables that are not all equal.
using Unequal = std::array<std::uint32_t, 3>;

/// The most dimensions that so many triples can be expected to narrow down.
std::size_t most_narrowed_dimensions(std::size_t triples);

/// A subspace of `space` that keeps each vector in which variable 0 is set and no triple is all
/// equal. Requires that the space is within `most_narrowed_dimensions`.
Basis narrow(const Basis& space, std::span<const Unequal> triples, const Budget& budget);

}  // namespace insanity::gf2

#pragma once

#include <vector>

#include "insanity/dimacs.hpp"
#include "sat/writers.hpp"

namespace insanity {

/// Cuts a puzzle's formula where our own search branches: the first half of cube and conquer
/// (Heule, Kullmann, Wieringa and Biere, HVC 2011). Invariant: each model is in exactly one part.
/// The parts that the search refutes come last and are kept, so no solver has to trust it.
std::vector<sat::Assumptions> cut_formula(const Puzzle& puzzle, const EncodeOptions& options,
                                          const Budget& budget);

}  // namespace insanity

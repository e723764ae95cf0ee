#pragma once

#include <string>
#include <vector>
#include "encoders/encoder.hpp"
#include "insanity/dimacs.hpp"
#include "insanity/solve.hpp"
#include "sat/writers.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Runs an external solver to its end. Throws `CheckError` if its model is no tower.
Result run_external_sat(const Puzzle& puzzle, const SolveOptions& options, const Budget& budget);

/// What an outside `solver` answered: a verified tower, or its claim. Throws `MisfitModel`.
Result result_of(const Puzzle& puzzle, const Encoder& encoder, const DecodeOptions& options,
                 const sat::Answer& answer, const std::string& solver);

/// Cuts a puzzle's formula where our own search branches: the first half of cube and conquer
/// (Heule, Kullmann, Wieringa and Biere, HVC 2011). Invariant: each model is in exactly one part.
/// The parts that the search refutes come last and are kept, so no solver has to trust it.
std::vector<sat::Assumptions> cut_formula(const Puzzle& puzzle, const EncodeOptions& options,
                                          const Budget& budget);

}  // namespace insanity

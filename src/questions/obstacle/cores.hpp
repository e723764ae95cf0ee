#pragma once

#include <vector>

#include "puzzle/refutation.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

// What a refutation says about which cubes are to blame.
namespace insanity::obstacle {

/// The cubes that it names, if any. They need not be an obstacle without the others.
std::vector<std::size_t> cubes_named_by(const Refutation& refutation);

/// The puzzle's cubes, roughly from those that add least to its best weights to those that add
/// most. As many of the first as the weights can spare are left out, so the rest are an obstacle if
/// all are.
std::vector<std::size_t> weighted_core(const Puzzle& puzzle, Random& random, const Budget& budget);

}  // namespace insanity::obstacle

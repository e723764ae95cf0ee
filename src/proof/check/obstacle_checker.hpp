#pragma once

#include <vector>

#include "insanity/puzzle.hpp"
#include "proof/check/reader.hpp"

namespace insanity::proof {

/// Replays a certificate of `obstacle --proof`. It returns only if the pieces that it gives have no
/// tower and every smaller set has one, and otherwise throws as `Checker::read` does.
std::vector<std::size_t> check_obstacle(const Puzzle& puzzle, Reader& in);

/// The same for one of `obstacle --minimal --proof`, which shows only that they have no tower.
std::vector<std::size_t> check_subset(const Puzzle& puzzle, Reader& in);

}  // namespace insanity::proof

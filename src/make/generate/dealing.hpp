#pragma once

#include <vector>

#include "insanity/puzzle.hpp"
#include "support/random.hpp"

namespace insanity {

/// Each of `colors` colors `copies` times, shuffled.
std::vector<Color> deck(std::size_t colors, std::size_t copies, Random& random);

/// `count` colors, each drawn on its own.
std::vector<Color> draws(std::size_t colors, std::size_t count, Random& random);

std::vector<Color> turned_at_random(const std::vector<Color>& faces, const Shape& shape,
                                    Random& random);

}  // namespace insanity

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity {

/// floor(i x) mod `modulus`, exactly, for i from 1 to `count`, where `constant` names x.
std::vector<Color> floor_multiples(const std::string& constant, std::size_t count,
                                   std::size_t modulus);

}  // namespace insanity

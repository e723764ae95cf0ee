#pragma once

#include <cstddef>
#include <vector>

#include "insanity/puzzle.hpp"
#include "make/generate/constant.hpp"

namespace insanity {

/// The first `count` of floor(i x) mod `modulus`, exactly, for i from 1 up. With `skip_full`, a
/// value that has had its even share of `count` is skipped; `InputError` is thrown if the others
/// do not come.
std::vector<Color> floor_multiples(const Constant& x, std::size_t count, std::size_t modulus,
                                   bool skip_full);

}  // namespace insanity

#pragma once

#include <cstdint>

// Arithmetic modulo a prime.
namespace insanity::gfp {

using Residue = std::uint32_t;

/// One more than a multiple of every number up to 12, so it has roots of unity of those orders. It
/// is under 2^29, so 64 products can be summed before they are reduced.
inline constexpr std::uint64_t prime = 536'853'241;

constexpr Residue reduce(std::uint64_t number) {
  return static_cast<Residue>(number % prime);
}

constexpr Residue times(std::uint64_t a, Residue b) {
  return reduce(a * b);
}

constexpr Residue power(Residue base, std::uint64_t exponent) {
  Residue result = 1;
  for (; exponent > 0; exponent /= 2, base = times(base, base)) {
    if (exponent % 2 != 0) result = times(result, base);
  }
  return result;
}

constexpr Residue inverse(Residue unit) {
  return power(unit, prime - 2);
}

/// An element whose order is just this, from 1 to 12.
constexpr Residue root_of_unity(std::uint64_t order) {
  constexpr Residue no_small_power = 19;  // It is no square, cube, 5th, 7th or 11th power.
  return power(no_small_power, (prime - 1) / order);
}

}  // namespace insanity::gfp

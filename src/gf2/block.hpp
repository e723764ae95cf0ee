#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "gf2/circuit.hpp"

// Tall matrices over GF(2) whose rows are one vector register wide, and square ones of that width.
namespace insanity::gf2 {

inline constexpr std::size_t block_width = 128;

using Bits [[gnu::vector_size(block_width / 8)]] = Word;
using Square = std::array<Bits, block_width>;

inline bool has_bit(Bits bits, std::size_t index) {
  return ((bits[index / 64] >> (index % 64)) & 1) != 0;
}

inline Bits single_bit(std::size_t index) {
  Bits bits{};
  bits[index / 64] = Word{1} << (index % 64);
  return bits;
}

/// Adds `rows` times `factor` to `sum`.
void add_product(std::span<const Bits> rows, const Square& factor, std::span<Bits> sum);

/// The transpose of `left`, times `right`.
Square inner_product(std::span<const Bits> left, std::span<const Bits> right);

Square identity();
Square operator+(Square left, const Square& right);
Square operator*(const Square& left, const Square& right);

/// With the columns outside `columns` set to zero.
Square keep_columns(Square square, Bits columns);

struct PartialInverse {
  Bits columns{};
  /// The inverse of the part in those rows and columns, and zero elsewhere.
  Square inverse{};
};

/// Inverts a largest invertible principal part of a symmetric matrix, taking `preferred` first.
PartialInverse invert_part(Square matrix, Bits preferred);

}  // namespace insanity::gf2

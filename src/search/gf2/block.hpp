#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "search/gf2/circuit.hpp"

// Tall matrices over GF(2) whose rows are two wires wide, and square ones of that width.
namespace insanity::gf2 {

inline constexpr std::size_t block_width = 256;

/// A row. It is a structure, since passing a vector this wide depends on the instruction set.
struct alignas(32) Bits {
  std::array<Wire, 2> halves{};

  [[nodiscard]] Word word(std::size_t index) const { return halves[index / 2][index % 2]; }
  [[nodiscard]] bool any() const { return (word(0) | word(1) | word(2) | word(3)) != 0; }

  Bits operator~() const { return {{~halves[0], ~halves[1]}}; }
  Bits operator^(const Bits& other) const {
    return {{halves[0] ^ other.halves[0], halves[1] ^ other.halves[1]}};
  }
  Bits operator&(const Bits& other) const {
    return {{halves[0] & other.halves[0], halves[1] & other.halves[1]}};
  }
  void operator^=(const Bits& other) { *this = *this ^ other; }
  void operator&=(const Bits& other) { *this = *this & other; }
};

using Square = std::array<Bits, block_width>;

inline bool has_bit(const Bits& bits, std::size_t index) {
  return ((bits.word(index / 64) >> (index % 64)) & 1) != 0;
}

inline Bits single_bit(std::size_t index) {
  Bits bits;
  bits.halves[index / 128][index / 64 % 2] = Word{1} << (index % 64);
  return bits;
}

/// Adds `rows` times `factor` to `sum`.
void add_product(std::span<const Bits> rows, const Square& factor, std::span<Bits> sum);

/// Adds `rows` times `left` times `right` to `sum`, where `left` is symmetric and `right` has few
/// rows that are not zero.
void add_thin_product(std::span<const Bits> rows, const Square& left, const Square& right,
                      std::span<Bits> sum);

/// The transpose of `left`, times `right`.
Square inner_product(std::span<const Bits> left, std::span<const Bits> right);

Square identity();
Square operator+(Square left, const Square& right);
Square operator*(const Square& left, const Square& right);

/// With the columns outside `columns` set to zero.
Square keep_columns(Square square, const Bits& columns);

struct PartialInverse {
  Bits columns{};
  /// The inverse of the part in those rows and columns, and zero elsewhere.
  Square inverse{};
};

/// Inverts a largest invertible principal part of a symmetric matrix, taking `preferred` first.
PartialInverse invert_part(Square matrix, const Bits& preferred);

}  // namespace insanity::gf2

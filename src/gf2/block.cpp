#include "gf2/block.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace insanity::gf2 {
namespace {

/// Both products go a byte of a row at a time, through a table for each byte's place.
constexpr std::size_t row_bytes = block_width / 8;
using Tables = std::vector<std::array<Bits, 256>>;

std::size_t byte_at(Bits bits, std::size_t place) {
  return (bits[place / 8] >> (8 * (place % 8))) & 0xff;
}

}  // namespace

void add_product(std::span<const Bits> rows, const Square& factor, std::span<Bits> sum) {
  Tables tables(row_bytes);
  for (std::size_t place = 0; place < row_bytes; ++place) {
    for (unsigned byte = 1; byte < 256; ++byte) {
      tables[place][byte] =
          tables[place][byte & (byte - 1)] ^ factor[(8 * place) + std::countr_zero(byte)];
    }
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Bits bits = rows[row];
    Bits total = sum[row];
#pragma GCC unroll 16
    for (std::size_t place = 0; place < row_bytes; ++place) {
      total ^= tables[place][byte_at(bits, place)];
    }
    sum[row] = total;
  }
}

Square inner_product(std::span<const Bits> left, std::span<const Bits> right) {
  Tables storage(row_bytes);
  const std::span tables(storage);
  for (std::size_t row = 0; row < left.size(); ++row) {
    const Bits bits = left[row];
    const Bits term = right[row];
#pragma GCC unroll 16
    for (std::size_t place = 0; place < row_bytes; ++place) {
      tables[place][byte_at(bits, place)] ^= term;
    }
  }
  Square product{};
  for (std::size_t place = 0; place < row_bytes; ++place) {
    for (unsigned byte = 255; byte > 0; --byte) {
      product[(8 * place) + std::countr_zero(byte)] ^= tables[place][byte];
      tables[place][byte & (byte - 1)] ^= tables[place][byte];
    }
  }
  return product;
}

Square identity() {
  Square square;
  for (std::size_t row = 0; row < block_width; ++row) square[row] = single_bit(row);
  return square;
}

Square operator+(Square left, const Square& right) {
  for (std::size_t row = 0; row < block_width; ++row) left[row] ^= right[row];
  return left;
}

Square operator*(const Square& left, const Square& right) {
  Square product{};
  add_product(left, right, product);
  return product;
}

Square keep_columns(Square square, Bits columns) {
  for (Bits& row : square) row &= columns;
  return square;
}

// Gauss-Jordan on [matrix | identity]. A column without a pivot is cleared on the right instead.
PartialInverse invert_part(Square matrix, Bits preferred) {
  std::array<std::size_t, block_width> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order,
                                [&](std::size_t index) { return has_bit(preferred, index); });
  PartialInverse part{.inverse = identity()};
  for (std::size_t done = 0; done < block_width; ++done) {
    const std::size_t column = order[done];
    const auto eliminate = [&](const Square& side) {
      const auto* pivot = std::find_if(order.begin() + done, order.end(),
                                       [&](std::size_t row) { return has_bit(side[row], column); });
      if (pivot == order.end()) return false;
      std::swap(matrix[column], matrix[*pivot]);
      std::swap(part.inverse[column], part.inverse[*pivot]);
      for (std::size_t row = 0; row < block_width; ++row) {
        if (row == column || !has_bit(side[row], column)) continue;
        matrix[row] ^= matrix[column];
        part.inverse[row] ^= part.inverse[column];
      }
      return true;
    };
    if (eliminate(matrix)) {
      part.columns |= single_bit(column);
    } else {
      eliminate(part.inverse);
      matrix[column] = part.inverse[column] = Bits{};
    }
  }
  return part;
}

}  // namespace insanity::gf2

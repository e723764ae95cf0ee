#include "search/gf2/block.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace insanity::gf2 {
namespace {

/// Both products go a byte of a row at a time, through a table for each byte's place: the method of
/// the Four Russians.
constexpr std::size_t row_bytes = block_width / 8;
using Tables = std::vector<std::array<Bits, 256>>;

/// A whole row in a register, where the processor has one so wide.
using WideRow [[gnu::vector_size(sizeof(Bits)), gnu::may_alias]] = Word;

static_assert(std::endian::native == std::endian::little, "bytes are read in the order of bits");

void look_up(std::span<const Bits> rows, const Tables& tables, std::span<Bits> sum) {
  const auto* entries = reinterpret_cast<const WideRow*>(tables.data());
  auto* total = reinterpret_cast<WideRow*>(sum.data());
  for (const Bits& row : rows) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&row);
    WideRow value = *total;
#pragma GCC unroll 32
    for (std::size_t place = 0; place < row_bytes; ++place)
      value ^= entries[(256 * place) + bytes[place]];
    *total++ = value;
  }
}

void sort_into(std::span<const Bits> left, std::span<const Bits> right, Tables& tables) {
  auto* entries = reinterpret_cast<WideRow*>(tables.data());
  const auto* term = reinterpret_cast<const WideRow*>(right.data());
  for (const Bits& row : left) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&row);
    const WideRow value = *term++;
#pragma GCC unroll 32
    for (std::size_t place = 0; place < row_bytes; ++place)
      entries[(256 * place) + bytes[place]] ^= value;
  }
}

#ifdef __x86_64__
template <typename Work>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(const Work& work) {
  work();
}
#endif

/// Compiles the work once more for AVX2, and runs what the processor can.
template <typename Work>
void with_widest_registers(const Work& work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    with_avx2(work);
    return;
  }
#endif
  work();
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
  with_widest_registers([&] { look_up(rows, tables, sum); });
}

void add_thin_product(std::span<const Bits> rows, const Square& left, const Square& right,
                      std::span<Bits> sum) {
  for (std::size_t index = 0; index < block_width; ++index) {
    if (!right[index].any()) continue;
    const std::array<Bits, 2> terms{Bits{}, right[index]};
    const Bits column = left[index];
    with_widest_registers([&] {
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const Bits both = rows[row] & column;
        const Wire folded = both.halves[0] ^ both.halves[1];
        sum[row] ^= terms[std::popcount(folded[0] ^ folded[1]) % 2];
      }
    });
  }
}

Square inner_product(std::span<const Bits> left, std::span<const Bits> right) {
  Tables tables(row_bytes);
  with_widest_registers([&] { sort_into(left, right, tables); });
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

Square keep_columns(Square square, const Bits& columns) {
  for (Bits& row : square) row &= columns;
  return square;
}

// Gauss-Jordan on [matrix | identity]. A column without a pivot is cleared on the right instead.
PartialInverse invert_part(Square matrix, const Bits& preferred) {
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
      part.columns ^= single_bit(column);
    } else {
      eliminate(part.inverse);
      matrix[column] = part.inverse[column] = Bits{};
    }
  }
  return part;
}

}  // namespace insanity::gf2

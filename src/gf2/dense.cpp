#include "gf2/dense.hpp"

#include <m4ri/m4ri.h>

#include <algorithm>
#include <memory>
#include <mutex>

namespace insanity::gf2 {
namespace {

using Matrix = std::unique_ptr<mzd_t, decltype(&mzd_free)>;

Matrix own(mzd_t* matrix) {
  return {matrix, mzd_free};
}

Matrix zeros(std::size_t rows, std::size_t columns) {
  return own(
      mzd_init(static_cast<rci_t>(std::max<std::size_t>(rows, 1)), static_cast<rci_t>(columns)));
}

void set_slice(const Matrix& matrix, std::size_t slice, std::span<const Word> words) {
  const auto first = static_cast<rci_t>(64 * slice);
  const int width = std::min(64, matrix->ncols - first);
  for (rci_t row = 0; const Word bits : words)
    mzd_xor_bits(matrix.get(), row++, first, width, bits);
}

}  // namespace

std::optional<std::vector<Word>> kernel_within(const Circuit& circuit, std::size_t count,
                                               const Candidates& candidates) {
  if (count == 0) return std::vector<Word>(circuit.input_count());
  static std::mutex m4ri;  // Its allocator has a cache without a lock.
  const std::scoped_lock lock(m4ri);

  const Matrix vectors = zeros(circuit.input_count(), count);
  const Matrix images = zeros(circuit.output_count(), count);
  std::vector<Word> wires(circuit.wire_count());
  const auto inputs = std::span(wires).first(circuit.input_count());
  for (std::size_t slice = 0; 64 * slice < count; ++slice) {
    candidates(slice, inputs);
    set_slice(vectors, slice, inputs);
    circuit.forward(wires);
    set_slice(images, slice, std::span(wires).last(circuit.output_count()));
  }

  std::vector<Word> basis(circuit.input_count());
  const Matrix sums = own(mzd_kernel_left_pluq(images.get(), 0));
  if (!sums) return basis;
  const Matrix columns = own(mzd_mul(nullptr, vectors.get(), sums.get(), 0));
  const Matrix rows = own(mzd_transpose(nullptr, columns.get()));
  const rci_t rank = mzd_echelonize(rows.get(), 0);
  if (rank > 64) return std::nullopt;
  for (rci_t row = 0; row < rank; ++row) {
    for (rci_t input = 0; Word & bits : basis) {
      bits |= static_cast<Word>(mzd_read_bit(rows.get(), row, input++)) << row;
    }
  }
  return basis;
}

}  // namespace insanity::gf2

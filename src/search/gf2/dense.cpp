#include "search/gf2/kernel.hpp"

#include "search/gf2/matrix.hpp"

namespace insanity::gf2 {

Basis kernel_within(const Circuit& circuit, std::size_t count, const Candidates& candidates) {
  if (count == 0) return zero_basis(circuit.input_count());
  const auto lock = lock_m4ri();
  Matrix images = zeros(circuit.output_count(), count);
  std::vector<Wire> wires(circuit.wire_count());
  std::vector<Word> inputs(circuit.input_count());
  std::vector<Word> outputs(circuit.output_count());
  for (std::size_t slice = 0; 64 * slice < count; ++slice) {
    candidates(slice, inputs);
    std::ranges::transform(inputs, wires.begin(), [](Word word) { return Wire{word, 0}; });
    circuit.forward(wires);
    std::ranges::transform(std::span(wires).last(outputs.size()), outputs.begin(),
                           [](Wire wire) { return wire[0]; });
    add_slice(images, slice, outputs);
  }

  const Matrix sums = own(mzd_kernel_left_pluq(images.get(), 0));
  if (!sums) return zero_basis(circuit.input_count());
  // One large matrix at a time, since this step would otherwise set the peak of memory.
  images.reset();
  const Matrix vectors = zeros(circuit.input_count(), count);
  for (std::size_t slice = 0; 64 * slice < count; ++slice) {
    candidates(slice, inputs);
    add_slice(vectors, slice, inputs);
  }
  const Matrix columns = own(mzd_mul(nullptr, vectors.get(), sums.get(), 0));
  const Matrix rows = own(mzd_transpose(nullptr, columns.get()));
  const rci_t rank = mzd_echelonize(rows.get(), 0);
  if (rank == 0) return zero_basis(circuit.input_count());
  const Matrix independent = own(mzd_submatrix(nullptr, rows.get(), 0, 0, rank, rows->ncols));
  return basis_of(own(mzd_transpose(nullptr, independent.get())));
}

}  // namespace insanity::gf2

#pragma once

#include <m4ri/m4ri.h>
#include <pthread.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>

#include "search/gf2/circuit.hpp"

// M4RI's dense matrices. It cannot be interrupted, so each use must be short.
namespace insanity::gf2 {

using Matrix = std::unique_ptr<mzd_t, decltype(&mzd_free)>;

/// Its allocator has a cache without a lock, so hold this while any matrix lives.
inline std::unique_lock<std::mutex> lock_m4ri() {
  static std::mutex m4ri;
  // A `fork` waits for it, or the child would get it locked and the cache half changed.
  const auto unlock = [] { m4ri.unlock(); };
  [[maybe_unused]] static const int on_fork = pthread_atfork([] { m4ri.lock(); }, unlock, unlock);
  return std::unique_lock(m4ri);
}

inline Matrix own(mzd_t* matrix) {
  return {matrix, mzd_free};
}

inline Matrix zeros(std::size_t rows, std::size_t columns) {
  return own(
      mzd_init(static_cast<rci_t>(std::max<std::size_t>(rows, 1)), static_cast<rci_t>(columns)));
}

/// Adds a word to each row, in the `slice`th 64 columns.
inline void add_slice(const Matrix& matrix, std::size_t slice, std::span<const Word> words) {
  const auto first = static_cast<rci_t>(64 * slice);
  const int width = std::min(64, matrix->ncols - first);
  for (rci_t row = 0; const Word bits : words)
    mzd_xor_bits(matrix.get(), row++, first, width, bits);
}

/// The basis whose vectors are the columns.
inline Basis basis_of(const Matrix& columns) {
  Basis basis{.dimensions = static_cast<std::size_t>(columns->ncols)};
  for (rci_t first = 0; first < columns->ncols; first += 64) {
    std::vector<Word>& slice = basis.slices.emplace_back(columns->nrows);
    for (rci_t row = 0; row < columns->nrows; ++row)
      slice[row] = mzd_read_bits(columns.get(), row, first, std::min(64, columns->ncols - first));
  }
  return basis;
}

inline Basis zero_basis(std::size_t length) {
  return {.slices = {std::vector<Word>(length)}};
}

}  // namespace insanity::gf2

#include "search/gf2/kernel.hpp"

#include "search/gf2/matrix.hpp"

// Linearization, as in algebraic cryptanalysis. With u = a + b and v = a + c, the bits a, b and c
// are not all equal just when uv + u + v = 1. That is quadratic in the coordinates of the space.
// Each product of two coordinates is taken as an unknown of its own and eliminated, and the
// equations that are left over are linear.
namespace insanity::gf2 {
namespace {

/// M4RI takes about two seconds for a square of this size.
constexpr std::size_t most_rows = 16'000;

constexpr std::size_t products_of(std::size_t dimensions) {
  return dimensions * (dimensions - 1) / 2;
}

/// Rounded up to whole words, so that the matrix can be cut there.
constexpr std::size_t product_columns(std::size_t dimensions) {
  return (products_of(dimensions) + 63) / 64 * 64;
}

/// The products come first, with those of coordinate i and the earlier ones in a run.
void write_equation(const Matrix& matrix, rci_t row, const Basis& space, const Unequal& triple) {
  std::vector<Word> u;
  std::vector<Word> v;
  for (const std::vector<Word>& slice : space.slices) {
    u.push_back(slice[triple[0]] ^ slice[triple[1]]);
    v.push_back(slice[triple[0]] ^ slice[triple[2]]);
  }
  const auto add_run = [&](std::size_t start, std::size_t length, const auto& word_at) {
    for (std::size_t done = 0; done < length; done += 64) {
      const auto width = static_cast<int>(std::min<std::size_t>(length - done, 64));
      mzd_xor_bits(matrix.get(), row, static_cast<rci_t>(start + done), width,
                   word_at(done / 64) & (~Word{0} >> (64 - width)));
    }
  };
  for (std::size_t i = 1; i < space.dimensions; ++i) {
    const Word if_u = -((u[i / 64] >> (i % 64)) & 1);
    const Word if_v = -((v[i / 64] >> (i % 64)) & 1);
    add_run(products_of(i), i, [&](std::size_t at) { return (if_u & v[at]) ^ (if_v & u[at]); });
  }
  // A coordinate is its own square, and variable 0 stands for the 1.
  add_run(product_columns(space.dimensions), space.dimensions,
          [&](std::size_t at) { return (u[at] | v[at]) ^ space.slices[at][0]; });
}

/// Eliminates the first `columns` from all rows but the first few, and tells how many those are.
/// M4RI cannot be interrupted, so it gets a panel at a time, as in a blocked LU decomposition.
rci_t eliminate(const Matrix& matrix, rci_t columns, const Budget& budget) {
  constexpr rci_t panel_columns = 1024;  // A few tenths of a second, at the most rows.
  const auto window = [&](rci_t top, rci_t left, rci_t bottom, rci_t right) {
    return own(mzd_init_window(matrix.get(), top, left, bottom, right));
  };
  using Permutation = std::unique_ptr<mzp_t, decltype(&mzp_free)>;
  const rci_t rows = matrix->nrows;
  rci_t top = 0;
  for (rci_t left = 0; left < columns && top < rows; left += panel_columns, budget.check()) {
    const rci_t right = std::min(left + panel_columns, columns);
    const Permutation row_order(mzp_init(rows - top), mzp_free);
    const Permutation column_order(mzp_init(right - left), mzp_free);
    const rci_t rank =
        mzd_pluq(window(top, left, rows, right).get(), row_order.get(), column_order.get(), 0);
    const rci_t below = top + rank;
    if (rank > 0 && below < rows) {
      mzd_apply_p_left(window(top, right, rows, matrix->ncols).get(), row_order.get());
      const Matrix pivots = window(top, right, below, matrix->ncols);
      mzd_trsm_lower_left(window(top, left, below, left + rank).get(), pivots.get(), 0);
      mzd_addmul(window(below, right, rows, matrix->ncols).get(),
                 window(below, left, rows, left + rank).get(), pivots.get(), 0);
    }
    top = below;
  }
  return top;
}

}  // namespace

std::size_t most_narrowed_dimensions(std::size_t triples) {
  std::size_t dimensions = 1;
  while (products_of(dimensions + 2) <= std::min(triples, most_rows)) ++dimensions;
  return dimensions;
}

Basis narrow(const Basis& space, std::span<const Unequal> triples, const Budget& budget) {
  if (space.dimensions == 0) return space;
  const auto lock = lock_m4ri();
  const std::size_t products = product_columns(space.dimensions);
  // A few hundred equations beyond the unknowns settle all that is not local to other triples.
  constexpr std::size_t spare_rows = 500;
  const std::size_t rows = std::min(triples.size(), products + space.dimensions + spare_rows);
  const Matrix matrix = zeros(rows, products + space.dimensions);
  for (std::size_t row = 0; row < rows; ++row)
    write_equation(matrix, static_cast<rci_t>(row), space, triples[row * triples.size() / rows]);
  const rci_t first_linear = eliminate(matrix, static_cast<rci_t>(products), budget);
  if (first_linear == matrix->nrows) return space;
  const Matrix linear =
      own(mzd_submatrix(nullptr, matrix.get(), first_linear, static_cast<rci_t>(products),
                        matrix->nrows, matrix->ncols));
  const Matrix sums = own(mzd_kernel_left_pluq(linear.get(), 0));
  const std::size_t variables = space.slices.front().size();
  if (!sums) return zero_basis(variables);
  const Matrix vectors = zeros(variables, space.dimensions);
  for (std::size_t slice = 0; slice < space.slices.size(); ++slice)
    add_slice(vectors, slice, space.slices[slice]);
  return basis_of(own(mzd_mul(nullptr, vectors.get(), sums.get(), 0)));
}

}  // namespace insanity::gf2

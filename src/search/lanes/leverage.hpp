#pragma once

#include "search/lanes/lane_kernel.hpp"

// Suppose that each cube drew an edge by its shares p, with the covariance C = diag(p) - pp', and
// let A count each edge's ends at each color. The colors' sums then have the covariance H = ACA'.
// An edge's leverage is the part of its variance that those sums explain: c'H^-1 c / p(1 - p),
// where c is its column of AC. Near 1, the colors' equations all but decide the edge, and the
// weights must move far to meet either choice.
//
// This is part of pair_pass.hpp. Each number gets the same operations in the same order whatever
// the width of the vectors, so all processors round alike.
namespace insanity::lanes {

/// Finds the leverages of one node, by inverting H.
template <std::size_t Width>
class Inversion {
 public:
  Inversion(const Problem& problem, Batch& batch)
      : problem_(problem),
        edges_(batch.edge_values),
        places_(batch.places),
        matrix_(batch.matrix) {}

  /// Replaces the shares of the batch's `edge_values`, which are 0 for a decided cube.
  void run() {
    build();
    for (std::size_t first = 0; first < size_; first += pivots) sweep(first);
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube) {
      if (edges_[cube] != Shares{}) edges_[cube] = leverages(cube);
    }
  }

 private:
  using Shares = std::array<float, 3>;
  // NOLINTNEXTLINE(modernize-use-using): GCC ignores these attributes on a dependent alias.
  typedef float Vector [[gnu::vector_size(2 * Width), gnu::may_alias]];
  static constexpr std::size_t floats = Width / 2;
  /// So many are swept at once, which saves loads and stores.
  static constexpr std::size_t pivots = 4;
  /// H is singular, since the sums of all colors together never vary.
  static constexpr float ridge = 0.01F;

  float* row(std::size_t index) { return reinterpret_cast<float*>(&matrix_[index * stride_]); }
  /// Only the lower triangle is kept.
  float& at(std::size_t a, std::size_t b) { return row(std::max(a, b))[std::min(a, b)]; }

  /// A barred edge's colors may have no place, but its share of 0 makes any place do.
  [[nodiscard]] std::array<std::size_t, 6> places_of(std::size_t cube) const {
    std::array<std::size_t, 6> places{};
    for (std::size_t face = 0; face < 6; ++face)
      places[face] = places_[index_of(problem_.items[(6 * cube) + face])];
    return places;
  }

  /// Only the colors of open edges get a place.
  void build() {
    std::ranges::fill(places_, 0);
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube) {
      for (std::size_t face = 0; face < 6; ++face)
        places_[index_of(problem_.items[(6 * cube) + face])] |= edges_[cube][face / 2] > 0 ? 1 : 0;
    }
    for (std::size_t& place : places_) {
      size_ += place;
      place *= size_ - 1;
    }
    size_ = (size_ + pivots - 1) / pivots * pivots;
    // An odd number of lines spreads a column over the whole cache.
    stride_ = ((size_ * sizeof(float) / sizeof(Row)) + 1) | 1;
    matrix_.assign((size_ + (2 * pivots)) * stride_, Row{});
    for (std::size_t place = 0; place < size_; ++place) at(place, place) = ridge;
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube) {
      const Shares share = edges_[cube];
      if (share == Shares{}) continue;
      const auto places = places_of(cube);
#pragma GCC unroll 6
      for (std::size_t a = 0; a < 6; ++a) {
#pragma GCC unroll 6
        for (std::size_t b = 0; b <= a; ++b) {
          const float covariance = share[a / 2] * ((a / 2 == b / 2 ? 1.0F : 0.0F) - share[b / 2]);
          at(places[a], places[b]) += (a != b && places[a] == places[b] ? 2 : 1) * covariance;
        }
      }
    }
  }

  /// The sweep operator (Goodnight, American Statistician 33, 1979), which leaves -H^-1 once each
  /// place has been the pivot. With 1 less at the pivot, its own column needs no rule of its own.
  void sweep(std::size_t first) {
    // In registers, or each store would force them to be read again.
    const std::size_t size = size_;
    const auto row = [top = this->row(0), step = this->row(1) - this->row(0)](std::size_t index) {
      return top + (index * step);
    };
    const auto column = [&](std::size_t pivot) { return row(size + pivot); };
    const auto scaled = [&](std::size_t pivot) { return row(size + pivots + pivot); };
    for (std::size_t pivot = 0; pivot < pivots; ++pivot) {
      const std::size_t place = first + pivot;
      float* const values = column(pivot);
      std::copy_n(row(place), place, values);
      for (std::size_t i = place; i < size; ++i) values[i] = row(i)[place];
      for (std::size_t earlier = 0; earlier < pivot; ++earlier) {
        const float factor = scaled(earlier)[place];
        for (std::size_t i = 0; i < size; i += floats)
          vector_at(values + i) -= factor * vector_at(column(earlier) + i);
      }
      const float inverse = 1 / values[place];
      values[place] -= 1;
      row(place)[place] -= 2;
      for (std::size_t i = 0; i < size; i += floats)
        vector_at(scaled(pivot) + i) = inverse * vector_at(values + i);
    }
    for (std::size_t j = 0; j < size; j += floats) {
      Vector values[pivots];  // NOLINT(modernize-avoid-c-arrays): it keeps the attributes.
      for (std::size_t pivot = 0; pivot < pivots; ++pivot)
        values[pivot] = vector_at(column(pivot) + j);
      for (std::size_t i = j; i < size; ++i) {
        Vector entries = vector_at(row(i) + j);
        for (std::size_t pivot = 0; pivot < pivots; ++pivot)
          entries -= scaled(pivot)[i] * values[pivot];
        vector_at(row(i) + j) = entries;
      }
    }
  }

  static Vector& vector_at(void* first) { return *static_cast<Vector*>(first); }

  Shares leverages(std::size_t cube) {
    const auto places = places_of(cube);
    const Shares share = edges_[cube];
    Shares own{};
    Shares mean{};
#pragma GCC unroll 6
    for (std::size_t a = 0; a < 6; ++a) {
#pragma GCC unroll 6
      for (std::size_t b = 0; b < 6; ++b) {
        const float entry = -at(places[a], places[b]);
        if (a / 2 == b / 2) own[a / 2] += entry;
        mean[a / 2] += entry * share[b / 2];
      }
    }
    const float center = (mean[0] * share[0]) + (mean[1] * share[1]) + (mean[2] * share[2]);
    for (std::size_t slot = 0; slot < 3; ++slot)
      own[slot] = share[slot] * (own[slot] - (2 * mean[slot]) + center) / (1 - share[slot]);
    return own;
  }

  const Problem& problem_;
  std::span<Shares> edges_;
  std::span<std::size_t> places_;
  std::vector<Row>& matrix_;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
};

}  // namespace insanity::lanes

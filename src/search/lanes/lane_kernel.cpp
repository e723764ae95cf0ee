#include "search/lanes/lane_kernel.hpp"

#include "search/lanes/all_passes.hpp"

namespace insanity::lanes {
namespace {

[[gnu::flatten]] void run_baseline(const Problem& problem, Batch& batch, unsigned rounds) {
  run_all_lanes<8>(problem, batch, rounds);
}

constexpr std::size_t tile = 8;

/// Copies a square of words to up to `count` lines. Three perfect shuffles transpose it, and those
/// are what compilers vectorize.
void transpose(auto source, auto target, std::size_t count) {
  std::array<std::int16_t, tile * tile> words{};
  for (std::size_t at = 0; at < tile; ++at) std::memcpy(&words[tile * at], source(at), 2 * tile);
#pragma GCC unroll 3
  for (int shuffle = 0; shuffle < 3; ++shuffle) {
    const auto before = words;
    for (std::size_t at = 0; at < words.size() / 2; ++at) {
      words[2 * at] = before[at];
      words[(2 * at) + 1] = before[at + (words.size() / 2)];
    }
  }
  for (std::size_t at = 0; at < tile; ++at) {
    if (at < count) std::memcpy(target(at), &words[tile * at], 2 * tile);
  }
}

}  // namespace

Batch::Batch(const Problem& problem)
    : exact(std::ranges::all_of(problem.ranges,
                                [](const auto& range) { return range.least == range.most; })),
      open(problem.is_graph() ? 7 * problem.pieces : problem.options()),
      listed(problem.options()),
      edge_values(problem.pieces),
      places(problem.ranges.size()) {
  const std::size_t extra = problem.is_graph() ? 1 : problem.pieces;
  state.resize((problem.options() + problem.ranges.size() + extra + tile - 1) / tile * tile);
  left = heaviest = own_weight = own_anchor = std::vector<Row>(problem.pieces);
  weight = anchor = slack = sums = std::vector<Row>(problem.ranges.size());
}

void Batch::load(std::span<std::int16_t* const> nodes) {
  for (std::size_t row = 0; row < state.size(); row += tile) {
    for (std::size_t lane = 0; lane < nodes.size(); lane += tile) {
      transpose([&](std::size_t at) { return nodes[std::min(lane + at, nodes.size() - 1)] + row; },
                [&](std::size_t at) { return &state[row + at].lane[lane]; }, tile);
    }
  }
  for (std::size_t lane = 0; lane < lane_count; ++lane)
    refuted.lane[lane] = lane < nodes.size() ? 0 : -1;
}

void Batch::save(std::span<std::int16_t* const> nodes) const {
  for (std::size_t row = 0; row < state.size(); row += tile) {
    for (std::size_t lane = 0; lane < nodes.size(); lane += tile) {
      transpose([&](std::size_t at) { return &state[row + at].lane[lane]; },
                [&](std::size_t at) { return nodes[lane + at] + row; }, nodes.size() - lane);
    }
  }
}

std::vector<Kernel> kernels() {
  std::vector<Kernel> available;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw")) available.push_back(run_avx512);
  if (__builtin_cpu_supports("avx2")) available.push_back(run_avx2);
#endif
  available.push_back(run_baseline);
  return available;
}

}  // namespace insanity::lanes

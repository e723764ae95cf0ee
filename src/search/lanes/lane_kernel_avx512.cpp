#include "search/lanes/lane_kernel.hpp"

#ifdef __x86_64__

#ifdef __clang__
#pragma clang attribute push([[gnu::target("avx512bw")]], apply_to = function)
#else
#pragma GCC target("avx512bw")
#endif

#include "search/lanes/all_passes.hpp"

[[gnu::flatten]] void insanity::lanes::run_avx512(const Problem& problem, Batch& batch,
                                                  unsigned rounds) {
  run_all_lanes<32>(problem, batch, rounds);
}

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif

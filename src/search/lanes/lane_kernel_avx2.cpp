#include "search/lanes/lane_kernel.hpp"

#ifdef __x86_64__

#ifdef __clang__
#pragma clang attribute push([[gnu::target("avx2")]], apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#include "search/lanes/all_passes.hpp"

[[gnu::flatten]] void insanity::lanes::run_avx2(const Problem& problem, Batch& batch,
                                                unsigned rounds) {
  run_all_lanes<16>(problem, batch, rounds);
}

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif

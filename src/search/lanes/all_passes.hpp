#pragma once

#include "search/lanes/cover_pass.hpp"
#include "search/lanes/pair_pass.hpp"

namespace insanity::lanes {

template <std::size_t Width>
void run_all_lanes(const Problem& problem, Batch& batch, unsigned rounds) {
  for (std::size_t lane = 0; lane < lane_count; lane += Width) {
    if (std::ranges::count(std::span(batch.refuted.lane).subspan(lane, Width), 0) == 0) continue;
    if (problem.is_graph()) {
      PairPass<Width>(problem, batch, lane).run(rounds);
    } else if (problem.arity == 5) {
      CoverPass<Width, 5>(problem, batch, lane).run(rounds);
    } else if (problem.arity == 7) {
      CoverPass<Width, 7>(problem, batch, lane).run(rounds);
    } else {
      CoverPass<Width, 0>(problem, batch, lane).run(rounds);
    }
  }
}

}  // namespace insanity::lanes

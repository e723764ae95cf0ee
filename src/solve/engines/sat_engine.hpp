#pragma once

#include <memory>

#include "encoders/pairs.hpp"
#include "solve/engines/decider.hpp"

namespace insanity {

/// Loads the formula into a linked solver, with the budget's threads. Its conflicts take `dearness`
/// times as long as those of `pairs`.
std::unique_ptr<Decider> make_sat_decider(std::unique_ptr<Encoder> encoder, SatBackend kind,
                                          std::uint64_t seed, const Budget& budget,
                                          Effort dearness = 1);

/// `pairs`, with one variable for the cubes with dead edges whose axes a color ties together. It
/// has a model if there is a tower.
std::unique_ptr<Encoder> make_merged_encoder(const PairGraph& graph, const Budget& budget);

/// About what loading a formula of so many cubes takes.
constexpr Effort sat_start_effort(std::size_t cubes) {
  constexpr Effort solver_effort = 200'000;
  constexpr Effort effort_per_cube = 50'000;
  return solver_effort + (effort_per_cube * static_cast<Effort>(cubes));
}

}  // namespace insanity

#pragma once

#include <memory>

#include "encoders/encoder.hpp"
#include "solve/engines/decider.hpp"

namespace insanity {

/// Loads the formula into a linked solver, with the budget's threads. Its conflicts take `dearness`
/// times as long as those of `pairs`.
std::unique_ptr<Decider> make_sat_decider(std::unique_ptr<Encoder> encoder, SatBackend kind,
                                          std::uint64_t seed, const Budget& budget,
                                          Effort dearness = 1);

/// About what loading a formula of so many cubes takes.
constexpr Effort sat_start_effort(std::size_t cubes) {
  constexpr Effort solver_effort = 200'000;
  constexpr Effort effort_per_cube = 50'000;
  return solver_effort + (effort_per_cube * static_cast<Effort>(cubes));
}

}  // namespace insanity

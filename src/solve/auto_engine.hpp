#pragma once

#include <memory>
#include <span>

#include "solve/schedules.hpp"

namespace insanity {

class Checkpoint;

/// Presolves, and then works on all parts in turns, so that a hard part cannot hide an easy
/// refutation. The puzzle must outlive it. If it goes `without` both SAT and the shape's search,
/// it may give up with a finding that is `unknown`.
std::unique_ptr<Decider> make_auto_decider(const Puzzle& puzzle, std::uint64_t seed,
                                           Methods without = {}, Checkpoint* checkpoint = nullptr);

/// For use inside the library: unlike `solve`, it throws `Stopped` at a limit. The tower is
/// verified, and the finding is `unknown` only if `effort` does not suffice.
Finding decide_by_auto(const Puzzle& puzzle, std::uint64_t seed, const Budget& budget,
                       Effort effort = unlimited_effort, Effort* spent = nullptr,
                       Methods without = {});

/// What most questions about some of a puzzle's cubes take. Those that need more are put off.
constexpr Effort brief_effort(std::size_t cubes) {
  constexpr Effort effort_per_cube = 200'000;
  return millisecond_effort + (effort_per_cube * static_cast<Effort>(cubes));
}

/// The same for some cubes alone, of which there is at least one. The tower is in their order. It
/// adds about what it took to `spent`.
Finding decide_subset(const Puzzle& puzzle, std::span<const std::size_t> cubes,
                      const Budget& budget, Effort effort, Effort* spent = nullptr);

}  // namespace insanity

#pragma once

#include <memory>

#include "solve/engines/decider.hpp"

namespace insanity {

/// Whether linear equations can tell how each prism is turned: every color must be on every side,
/// and prisms that may be turned over need an even number of sides from six up.
bool has_linear_turns(const Puzzle& prisms);

/// Solves those equations, in quadratic time. It finds a tower that they single out, and never
/// says that there is none. The puzzle must outlive it.
std::unique_ptr<Decider> make_turn_search(const Puzzle& prisms, std::uint64_t seed);

}  // namespace insanity

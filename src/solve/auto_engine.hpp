#pragma once

#include <memory>

#include "engines/decider.hpp"

namespace insanity {

/// Presolves, and then works on all parts in turns, so that a hard part cannot hide an easy
/// refutation. The puzzle must outlive it.
std::unique_ptr<Decider> make_auto_decider(const Puzzle& puzzle, std::uint64_t seed);

}  // namespace insanity

#pragma once

#include <string>

#include "insanity/puzzle.hpp"

namespace insanity {

/// Tells puzzles apart by their faces and color names. Stored shard results depend on it.
std::string puzzle_hash(const Puzzle& puzzle);

}  // namespace insanity

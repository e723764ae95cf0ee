#pragma once

#include <string>

#include "insanity/puzzle.hpp"

namespace insanity {

/// Tells puzzles apart by their shape, faces and color names. Stored results depend on it.
std::string puzzle_hash(const Puzzle& puzzle);

}  // namespace insanity

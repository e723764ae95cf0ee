#pragma once

#include "insanity/puzzle.hpp"

namespace insanity {

/// Throws `CheckError` if `find_fault` finds one. Every tower passes here before it is handed out.
void require_valid(const Puzzle& puzzle, const Tower& tower);

}  // namespace insanity

#pragma once

#include "insanity/solve.hpp"

namespace insanity {

/// Throws `CheckError` if `find_fault` finds one. Every tower passes here before it is handed out.
void require_valid(const Puzzle& puzzle, const Tower& tower);
void require_valid(const Puzzle& puzzle, const Stack& stack);

}  // namespace insanity

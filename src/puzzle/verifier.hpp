#pragma once

#include "insanity/solve.hpp"

namespace insanity {

/// The part of `find_fault` that looks for a color twice on a side, and not at the rules.
std::optional<std::string> find_repeat(const Puzzle& puzzle, const Tower& tower);

/// Throws `CheckError` if `find_fault` finds one. Every tower passes here before it is handed out.
void require_valid(const Puzzle& puzzle, const Tower& tower);
void require_valid(const Puzzle& puzzle, const Stack& stack);

}  // namespace insanity

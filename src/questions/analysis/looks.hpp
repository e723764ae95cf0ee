#pragma once

#include <functional>

#include "insanity/puzzle.hpp"
#include "support/budget.hpp"

namespace insanity {

/// Returns false to stop.
using Visitor = std::function<bool(const Tower&)>;

/// Visits a tower of each look. The puzzle must have one. Throws `Stopped`.
void visit_looks(const Puzzle& puzzle, const Visitor& visit, const Budget& budget);

}  // namespace insanity
